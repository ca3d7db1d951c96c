# Builds and smoke-tests the installers. A version's tag also puts them in a draft release. See docs/packaging.md.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux package needs a system at least as new as the one that built it.
          - { os: ubuntu-latest, container: "debian:12" }
          - { os: windows-2022 }
          - { os: macos-15 }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 150
    env:
      PYTHONUTF8: "1"
      SIGNS_WINDOWS: ${{ secrets.AZURE_CLIENT_SECRET != '' }}
      SIGNS_MACOS: ${{ secrets.MACOS_CERTIFICATE != '' }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        if: runner.os != 'Linux'
        with:
          # This Python ships in the installer, and only a version that still gets bug fixes has new builds here.
          python-version: "3.14"
          check-latest: true

      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: grep -F "__version__ = \"${GITHUB_REF_NAME#v}\"" app/inglenook/__init__.py

      - name: Linux tools
        if: runner.os == 'Linux'
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates python-is-python3 dbus gnome-keyring xauth xvfb
      - uses: mamba-org/setup-micromamba@v3
        if: runner.os == 'Linux'
        with:
          init-shell: none
      - name: Windows tools
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          choco install nsis --yes --no-progress
          $version = "1.4.357.0"
          curl.exe --fail --location --output "$env:RUNNER_TEMP\sdk.exe" "https://sdk.lunarg.com/sdk/download/$version/windows/vulkansdk-windows-X64-$version.exe"
          Start-Process -Wait "$env:RUNNER_TEMP\sdk.exe" -ArgumentList "--accept-licenses --default-answer --confirm-command install"
          "VULKAN_SDK=C:\VulkanSDK\$version" >> $env:GITHUB_ENV

      # A signing key may no longer leave its hardware, so signtool has Azure Artifact Signing use it.
      - name: Windows signing
        if: runner.os == 'Windows' && env.SIGNS_WINDOWS == 'true'
        shell: pwsh
        env:
          ENDPOINT: ${{ vars.SIGNING_ENDPOINT }}
          ACCOUNT: ${{ vars.SIGNING_ACCOUNT }}
          CERTIFICATE_PROFILE: ${{ vars.SIGNING_PROFILE }}
        run: |
          $folder = "$env:RUNNER_TEMP\signing"
          nuget install Microsoft.Windows.SDK.BuildTools -ExcludeVersion -OutputDirectory $folder
          nuget install Microsoft.ArtifactSigning.Client -ExcludeVersion -OutputDirectory $folder
          $tool, $library = "signtool.exe", "Azure.CodeSigning.Dlib.dll" | ForEach-Object {
            $found = Get-ChildItem $folder -Recurse -Filter $_ | Where-Object { $_.Directory.Name -eq "x64" }
            if (-not $found) { throw "$_ was not installed." }
            @($found)[-1].FullName
          }
          @{ Endpoint = $env:ENDPOINT; CodeSigningAccountName = $env:ACCOUNT; CertificateProfileName = $env:CERTIFICATE_PROFILE } |
            ConvertTo-Json | Set-Content "$folder\account.json"
          "WINDOWS_SIGN_COMMAND=$tool sign /fd SHA256 /td SHA256 /tr http://timestamp.acs.microsoft.com /dlib $library /dmdf $folder\account.json" >> $env:GITHUB_ENV
      - name: macOS certificate
        if: runner.os == 'macOS' && env.SIGNS_MACOS == 'true'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_PASSWORD: ${{ secrets.APPLE_APP_PASSWORD }}
          APPLE_TEAM: ${{ secrets.APPLE_TEAM_ID }}
        run: |
          keychain="$RUNNER_TEMP/signing.keychain-db" secret=$(uuidgen)
          security create-keychain -p "$secret" "$keychain"
          security set-keychain-settings -t 21600 "$keychain"
          security unlock-keychain -p "$secret" "$keychain"
          security list-keychains -d user -s "$keychain" login.keychain
          base64 --decode <<<"$CERTIFICATE" >"$RUNNER_TEMP/certificate.p12"
          security import "$RUNNER_TEMP/certificate.p12" -k "$keychain" -P "$PASSWORD" -T /usr/bin/codesign
          rm "$RUNNER_TEMP/certificate.p12"
          security set-key-partition-list -S apple-tool:,apple: -s -k "$secret" "$keychain" >/dev/null
          identity=$(security find-identity -v -p codesigning "$keychain" | awk 'NR == 1 { print $2 }')
          echo "MACOS_SIGN_IDENTITY=$identity" >>"$GITHUB_ENV"
          if [ -n "$APPLE_ID" ]; then
            xcrun notarytool store-credentials inglenook --apple-id "$APPLE_ID" --password "$APPLE_PASSWORD" --team-id "$APPLE_TEAM"
            echo "MACOS_NOTARY_PROFILE=inglenook" >>"$GITHUB_ENV"
          fi

      - name: Build
        run: python installers/build.py --homepage "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
        env:
          AZURE_TENANT_ID: ${{ secrets.AZURE_TENANT_ID }}
          AZURE_CLIENT_ID: ${{ secrets.AZURE_CLIENT_ID }}
          AZURE_CLIENT_SECRET: ${{ runner.os == 'Windows' && secrets.AZURE_CLIENT_SECRET || '' }}

      - name: Smoke test
        run: |
          case "$RUNNER_OS" in
            Linux) xvfb-run --auto-servernum build/.venv/bin/python -m tests.packages.smoke ;;
            Windows) build/.venv/Scripts/python -m tests.packages.smoke ;;
            macOS) build/.venv/bin/python -m tests.packages.smoke ;;
          esac

      - uses: actions/upload-artifact@v6
        with:
          name: installers-${{ runner.os }}
          path: |
            dist/*
            !dist/SHA256SUMS
          compression-level: 0
          if-no-files-found: error
      - uses: actions/upload-artifact@v6
        if: failure()
        with:
          name: logs-${{ runner.os }}
          path: build/logs

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: installers-*
          merge-multiple: true
      - name: Write the checksums
        run: sha256sum -- [Ii]nglenook* | tee SHA256SUMS
      - uses: actions/upload-artifact@v6
        with:
          name: checksums
          path: SHA256SUMS
      - name: Draft the release
        if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --title "Inglenook ${GITHUB_REF_NAME#v}" --generate-notes -- *
