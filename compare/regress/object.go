package regress

import (
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/internal/exact"
)

// An object is JSON whose keys stay in the order in which they are added, which
// keeps baselines easy to review.
type object []byte

func (o *object) raw(key string, value []byte) { *o = fmt.Appendf(*o, ",%q:%s", key, value) }

func (o *object) text(key string, v compare.Value) {
	value, _ := v.MarshalJSON() // it cannot fail
	o.raw(key, value)
}

// exactText also adds key_base64, if JSON cannot hold the text as it is.
func (o *object) exactText(key string, v compare.Value) {
	o.text(key, v)
	if bytes := exact.Bytes(v.Text); bytes != nil {
		encoded, _ := json.Marshal(bytes) // it cannot fail
		o.raw(key+"_base64", encoded)
	}
}

func (o *object) close() []byte { return fmt.Appendf(nil, "{%s}", (*o)[1:]) }

// replaceInvalidUTF8 puts U+FFFD for each byte that is not UTF-8, as JSON does.
func replaceInvalidUTF8(v compare.Value) compare.Value {
	if !utf8.ValidString(v.Text) {
		v.Text = string([]rune(v.Text))
	}
	return v
}
