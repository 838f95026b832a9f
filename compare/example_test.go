package compare_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"

	"github.com/urlrift/urlrift/compare"
)

// A handler that redirects only within its own site.
func ExampleUnambiguous() {
	const origin = "https://example.test"
	base := compare.NewBase(origin + "/login") // parse once, share freely

	redirect := func(w http.ResponseWriter, r *http.Request) {
		target, err := compare.Unambiguous(r.FormValue("next"), base)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		// A blob: URL has the origin of the URL inside it, so check the scheme too.
		targetOrigin, _ := target.Origin()
		scheme, _ := target.Scheme()
		_, hasCredentials := target.Userinfo()
		if targetOrigin != origin || scheme != "https" || hasCredentials {
			http.Error(w, "the URL leaves this site, or has credentials", http.StatusBadRequest)
			return
		}
		// Never the input or the request target: "//b.example" is a path here, and a host by itself.
		http.Redirect(w, r, target.String(), http.StatusSeeOther)
	}

	for _, next := range []string{"../home?tab=1", "/.//b.example", "//b.example/", `/\b.example`, `/#/../\b.example`} {
		response := httptest.NewRecorder()
		redirect(response, httptest.NewRequest(http.MethodPost, "/login?next="+url.QueryEscape(next), nil))
		if response.Code == http.StatusSeeOther {
			fmt.Println(response.Header().Get("Location"))
		} else {
			fmt.Print(response.Body)
		}
	}
	// Output:
	// https://example.test/home?tab=1
	// https://example.test//b.example
	// the URL leaves this site, or has credentials
	// RFC 3986 and WHATWG differ on the URL's destination, because of backslash-as-slash at byte 1 of the input
	// only WHATWG accepts the URL, because of character-kept at byte 6 of the input
}

func ExampleEqual() {
	for _, test := range compare.EqualityTests() {
		answer := compare.Equal(test, "https://a.example/%7Eme", "https://A.example:443/~me", nil)
		fmt.Println(test, answer.Equal)
	}
	// Output:
	// identical false
	// rfc-syntax false
	// rfc-scheme true
	// whatwg false
	// same-origin true
}
