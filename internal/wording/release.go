package wording

import (
	"archive/zip"
	"bytes"
	"embed"
	"io/fs"
	"sync"
)

// Each archive is the folder of messages as one release had it. A report of that release is translated with it,
// so today's sentences can be reworded or removed freely. CONTRIBUTING.md says how to add one.
//
//go:embed released/*.zip
var releasedFiles embed.FS

// phrasesFile is in the oldest archive only. The reports of that time hold English in place of many codes,
// and this file has the translations of that English.
const phrasesFile = "phrases.yaml"

// release speaks each language in the words of an earlier release.
type release struct{ speakers map[Language]func() *speaker }

var releases = sync.OnceValue(func() (all []*release) {
	names, _ := fs.Glob(releasedFiles, "released/*.zip")
	for _, name := range names {
		data, _ := releasedFiles.ReadFile(name)
		files, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			panic(name + ": " + err.Error())
		}
		r := &release{map[Language]func() *speaker{}}
		for _, l := range Languages() {
			r.speakers[l] = sync.OnceValue(func() *speaker {
				if l == English {
					return newSpeaker(files, l, nil)
				}
				return newSpeaker(files, l, r.speakers[English]())
			})
		}
		all = append(all, r)
	}
	return all
})

// Behind returns the message in the words of a release, today's first, in whose English it is exactly the text.
func (m Message) Behind(text string) (Message, bool) {
	if m.says(text) {
		return m, true
	}
	for _, m.release = range releases() {
		if m.says(text) {
			return m, true
		}
	}
	return Message{}, false
}

// Translate is for the English that a report of the oldest release holds with no code. Other text stays as it is.
func (l Language) Translate(text string) string {
	if l.speaker() == english() || text == "" {
		return text
	}
	for _, r := range releases() {
		if words, known := r.speakers[l]().phrases[text]; known {
			return words
		}
	}
	return text
}
