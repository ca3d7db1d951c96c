"""The steps of `build.py`, from llama.cpp's source to the installers."""
