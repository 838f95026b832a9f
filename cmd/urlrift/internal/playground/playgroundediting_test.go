package playground_test

import (
	"fmt"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
)

// Paste, Undo and Back rest on features that differ between browsers.
func TestEditingInChromium(t *testing.T) {
	inBothForms(t, func(p *playgroundTab) { editor{p, p.address}.test() })
}

func TestEditingInFirefox(t *testing.T) {
	for _, f := range []form{served, static} {
		t.Run(string(f), func(t *testing.T) {
			handler, path := f.handler(t)
			server := httptest.NewServer(handler)
			t.Cleanup(server.Close)
			editor{firefoxTab{testkit.NewFirefox(t)}, server.URL + path}.test()
		})
	}
}

type editor struct {
	editingTab
	address string
}

func (e editor) open(fragment string) {
	e.Helper()
	e.Visit(e.address + fragment)
	e.Await(answerState, "current")
	e.Run(`document.getElementById("input").focus()`)
}

// pasteFromElsewhere copies the text from a field that is not the page's own.
func (e editor) pasteFromElsewhere(text string) {
	e.Helper()
	e.Run(fmt.Sprintf(`{
		const field = Object.assign(document.createElement("textarea"), { id: "elsewhere", value: %q });
		document.body.append(field);
		field.focus();
		field.select();
	}`, text))
	e.Command("copy")
	e.Run(`document.getElementById("elsewhere").remove(); document.getElementById("input").focus()`)
	e.Command("paste")
}

func (e editor) test() {
	e.Helper()
	e.pastesAndGoesBack()
	e.takesBackItsOwnText()
	e.pastesItsHintAsACharacter()
	e.undoesAnExample()
}

func (e editor) pastesAndGoesBack() {
	e.open("")
	pasted := []string{"http://one.example/", "http://two.example/a b", "http://three.example/"}
	for _, text := range pasted {
		e.pasteFromElsewhere(text)
		e.Await(inputValue, text)
		e.Command("selectAll")
	}
	e.Command("undo")
	e.Await(inputValue, pasted[1])
	e.Await("location.hash", "#input="+url.QueryEscape(pasted[1]))
	for _, want := range []string{pasted[2], pasted[1], pasted[0], `http://a.example\@b.example/`} {
		e.Run("history.back()")
		e.Await(inputValue, want)
	}

	// A paste goes where the selection is, whatever it looks like. A caret does not stay inside a token.
	e.open("#input=" + url.QueryEscape("http://h/<U+0009>"))
	e.Run(`document.getElementById("input").setSelectionRange(7, 7)`)
	e.pasteFromElsewhere("user:pw@")
	e.Await(inputValue, "http://user:pw@h/<U+0009>")
	e.Run(`document.getElementById("input").setSelectionRange(20, 20)`)
	e.pasteFromElsewhere("x:y")
	e.Await(inputValue+`.includes("<U+0009>")`, "true")
	e.open("#input=x:a")
	e.pasteFromElsewhere("http://h/")
	e.pasteFromElsewhere("\n<U+0041>")
	e.Await(inputValue, "http://h/<U+000A><U+003C>U+0041>")
}

func (e editor) takesBackItsOwnText() {
	e.open("#input=" + url.QueryEscape("http://h/<U+003C>U+0041>"))
	e.Await(textsOf("#answer code")+`.some((text) => text.includes("<U+0041>"))`, "false")

	long := "http://h/" + strings.Repeat("a", 300)
	e.open("#input=" + url.QueryEscape(long+"<U+0009>b<0xE9>"))
	e.Run(`document.activeElement.blur(); getSelection().selectAllChildren(document.querySelector(".cut code"))`)
	e.Command("copy")
	e.Run(`document.getElementById("input").focus()`)
	e.Command("selectAll")
	e.Command("deleteBackward")
	e.Await(inputValue, "")
	e.Command("paste")
	e.Await(inputValue, long+"<U+0009>b<0xE9>")

	e.Command("deleteBackward")
	e.Await(inputValue, long+"<U+0009>b")
	e.Run(fmt.Sprintf(`document.getElementById("input").setSelectionRange(%d, %[1]d)`, len(long)))
	e.Command("deleteForward")
	e.Await(inputValue, long+"b")
	e.Command("undo")
	e.Await(inputValue+`.includes("<U+0009>b")`, "true")
}

// The hint beside the field is notation, so its "<" must not be spelled as <U+003C>.
func (e editor) pastesItsHintAsACharacter() {
	e.open("#input=http://h/")
	e.Run(`document.activeElement.blur(); getSelection().selectAllChildren(` +
		`[...document.querySelectorAll("code")].find((code) => code.textContent === "<U+00AD>"))`)
	e.Command("copy")
	e.Run(`document.getElementById("input").focus(); document.getElementById("input").setSelectionRange(9, 9)`)
	e.Command("paste")
	e.Await(inputValue, "http://h/<U+00AD>")
	e.Await(textsOf("#portable code"), "http://h/%C2%AD")
}

// An example with a base changes both fields, and one Undo or Redo takes both along.
func (e editor) undoesAnExample() {
	const bothValues = `[` + inputValue + `, document.getElementById("base").value]`
	const withBase = "1bad:thing,https://example.test/docs/start"
	e.open("#input=x:mine")
	e.Run(`document.querySelector("#set button:last-child").click()`)
	e.Await(bothValues, withBase)
	e.Run(`document.querySelector('[aria-label="host-case"] button').click()`)
	e.Await(bothValues, "http://A.example/,")
	for _, step := range []struct {
		command command
		want    string
	}{{"undo", withBase}, {"undo", "x:mine,"}, {"redo", withBase}, {"undo", "x:mine,"}} {
		e.Command(step.command)
		e.Await(bothValues, step.want)
	}
	e.Await(textsOf("#where"), "Both frames read x:mine.")
}
