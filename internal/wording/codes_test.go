package wording

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

var (
	positions = token.NewFileSet()
	// ownWords are the folders whose Go files pass plain English, as a user does.
	ownWords = []string{"examples", "extras", "testdata"}
	// spacedCode has the form of a code that is told from other text by its first word.
	spacedCode = regexp.MustCompile(`^(error|refusal)\.[a-z0-9-]+$|` + storyCode.String())
	// wordTakers take either a code or a user's English as their first argument.
	wordTakers = []string{"By", "Skip", "Perhaps", "Phrase", "Saying"}
)

// source is every node of the module's Go files, less the tests.
var source = sync.OnceValue(func() (nodes []ast.Node) {
	err := filepath.WalkDir("../..", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains(ownWords, entry.Name()):
			return fs.SkipDir
		case filepath.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(positions, name, nil, parser.SkipObjectResolution)
		if err == nil {
			nodes = slices.AppendSeq(nodes, ast.Preorder(file))
		}
		return err
	})
	if err != nil {
		panic(err)
	}
	return nodes
})

func literal(node ast.Node) (text string, ok bool) {
	if lit, is := node.(*ast.BasicLit); is && lit.Kind == token.STRING {
		text, _ = strconv.Unquote(lit.Value)
	}
	return text, text != ""
}

func placeOf(node ast.Node) string { return positions.Position(node.Pos()).String() }

func lastName(expr ast.Expr) string {
	switch e := expr.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	}
	return ""
}

// takers finds the functions that have a parameter of this name, just before one named next if that is not empty.
// It gives the parameter's place.
func takers(parameter, next string) map[string]int {
	found := map[string]int{}
	for _, node := range source() {
		function, ok := node.(*ast.FuncDecl)
		if !ok {
			continue
		}
		var names []string
		for _, field := range function.Type.Params.List {
			for _, name := range field.Names {
				names = append(names, name.Name)
			}
		}
		if at := slices.Index(names, parameter); at >= 0 && (next == "" || slices.Index(names, next) == at+1) {
			found[function.Name.Name] = at
		}
	}
	return found
}

// eachHandedOn visits the literals that are given to these functions, with the count of the arguments after them.
func eachHandedOn(functions map[string]int, visit func(call *ast.CallExpr, text string, args int)) {
	for _, node := range source() {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			continue
		}
		at, takes := functions[lastName(call.Fun)]
		if !takes || at >= len(call.Args) {
			continue
		}
		args := len(call.Args) - at - 1
		if call.Ellipsis.IsValid() {
			args = -1
		}
		if text, ok := literal(call.Args[at]); ok {
			visit(call, text, args)
		}
	}
}

func TestEveryCodeInTheModuleHasASentence(t *testing.T) {
	uses, functions := 0, takers("code", "args")
	delete(functions, "say")
	functions["By"], functions["Saying"] = 0, 0
	eachHandedOn(functions, func(call *ast.CallExpr, code string, args int) {
		// Other functions have these names too, and take a sentence.
		if !strings.ContainsAny(code, " %") {
			uses++
			wantSentence(t, placeOf(call), code, args)
		}
	})
	// A function named say may add arguments of its own.
	eachHandedOn(map[string]int{"say": 0}, func(call *ast.CallExpr, code string, _ int) {
		if _, plain := call.Fun.(*ast.Ident); plain {
			wantSentence(t, placeOf(call), code, -1)
		}
	})
	if uses < 500 {
		t.Errorf("found only %d uses", uses)
	}
	eachHandedOn(map[string]int{"Join": 0, "joinWith": 0}, func(call *ast.CallExpr, code string, _ int) {
		called, qualified := call.Fun.(*ast.SelectorExpr)
		if !qualified || slices.Contains([]string{"reports", "v"}, lastName(called.X)) {
			wantSentence(t, placeOf(call), code, 2)
		}
	})
	for _, node := range source() {
		if code, _ := literal(node); spacedCode.MatchString(code) {
			wantSentence(t, placeOf(node), code, -1)
		}
	}
	for _, match := range regexp.MustCompile(`Say "([^"]+)"`).FindAllStringSubmatch(pageText(), -1) {
		wantSentence(t, "page", match[1], -1)
	}
}

func TestBuiltInStoriesPassNoEnglish(t *testing.T) {
	want := func(node ast.Node, text string) {
		// hookcert send makes no report, and speaks only English.
		if strings.Contains(text, " ") && !strings.Contains(filepath.ToSlash(placeOf(node)), "/send/") {
			t.Errorf("%s: %q cannot be translated; give it a code (CONTRIBUTING.md)", placeOf(node), text)
		}
	}
	functions := takers("says", "")
	maps.Copy(functions, takers("code", "args"))
	delete(functions, "say")
	for _, name := range wordTakers {
		functions[name] = 0
	}
	eachHandedOn(functions, func(call *ast.CallExpr, text string, _ int) {
		if method, ok := call.Fun.(*ast.SelectorExpr); !ok || lastName(method.X) != "ginkgo" {
			want(call, text)
		}
	})
	for _, node := range source() {
		if field, ok := node.(*ast.KeyValueExpr); ok && lastName(field.Key) == "Says" {
			text, _ := literal(field.Value)
			want(field, text)
		}
	}
}

func pageText() (text string) {
	pages, _ := filepath.Glob("../reporting/page/*")
	for _, name := range pages {
		data, _ := os.ReadFile(name)
		text += string(data)
	}
	return text
}

// A code is in use if the source has it whole, or has the start that it is built from, such as "rule.".
func TestEveryCodeIsUsed(t *testing.T) {
	written, page := map[string]bool{}, pageText()
	for _, node := range source() {
		text, _ := literal(node)
		written[text] = true
	}
	for code := range english().sentences {
		used := written[code] || strings.Contains(page, strconv.Quote(code))
		for i, r := range code {
			used = used || (r == '.' || r == '-') && written[code[:i+1]]
		}
		if !used {
			t.Errorf("%s is not used; remove it from each language", code)
		}
	}
}
