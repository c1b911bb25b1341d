version: 2
project_name: hookcert

builds:
  - main: ./cmd/hookcert
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.release={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - name_template: "{{ .ProjectName }}_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [README*, LICENSE*, docs/*.md, examples/ci/*, examples/profile.yaml]

checksum:
  name_template: checksums.txt

# Archives are built into dist/ and published by hand.
release:
  disable: true
