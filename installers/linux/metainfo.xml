<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>$id</id>
  <name>Inglenook</name>
  <summary>$summary</summary>
  <developer_name>$publisher</developer_name>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Inglenook is an assistant that runs on your own computer, with no account and no network. It learns facts from
      your chats, shows where each came from, and forgets what you ask it to.
    </p>
    <p>Everything is kept in one encrypted database. You can import your chats from ChatGPT, Claude and Gemini.</p>
  </description>
  <launchable type="desktop-id">inglenook.desktop</launchable>
  <provides>
    <binary>inglenook</binary>
  </provides>
  <recommends>
    <memory>4096</memory>
  </recommends>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="$version" date="$date"/>
  </releases>
  $homepage
</component>
