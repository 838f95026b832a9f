package rfc

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestPlainResolutionEqualsTheSteps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(most int, from string) (picked string) {
		options := strings.Split(from, " ")
		for range random.IntN(most + 1) {
			picked += options[random.IntN(len(options))]
		}
		return picked
	}
	const pieces = `/ / / a b ../ ../ ./ . .. ? # : | x:`
	taken := 0
	for range 200_000 {
		base := Split(pick(1, "x: x://h x://h/ x://u@h:1/ x:// //h/") + pick(5, pieces))
		ref := Split(pick(6, pieces))
		if _, ok := base.resolvePlain(&ref); ok {
			taken++
		}
		// With a trace to fill, resolve takes every step of section 5.2.
		if got, want := base.Resolve(ref), base.resolve(&ref, true, new(trace)); got != want {
			t.Fatalf("%q against %q: got %#v, want %#v", ref, base, got, want)
		}
	}
	if taken < 20_000 {
		t.Errorf("only %d were plain", taken)
	}
}
