package abi

import (
	"reflect"
	"slices"
	"testing"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/decoder"
)

func TestListsRoundTripAndCutOnesAreRefused(t *testing.T) {
	want := []string{"", "año\x00", "x"}
	var list []byte
	for _, s := range want {
		list = Append(list, s)
	}
	if got, err := Split(list); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
	for _, cut := range [][]byte{list[:3], list[:len(list)-1], {255, 255, 255, 255}} {
		if got, err := Split(cut); err == nil {
			t.Errorf("%v gave %q", cut, got)
		}
	}
}

// A new option that has no setting would be silently ignored by the module.
func TestEveryOptionCrosses(t *testing.T) {
	crosses(t, Translate)
	crosses(t, func(o *decoder.Options) Settings { return Decode(new(int), new(int), o) })
}

func crosses[Options comparable](t *testing.T, settings func(*Options) Settings) {
	var sent, received Options
	for field, value := range reflect.ValueOf(&sent).Elem().Fields() {
		switch {
		case value.CanInt():
			value.SetInt(int64(field.Index[0] + 1))
		case value.Kind() == reflect.Bool:
			value.SetBool(true)
		case value.Kind() == reflect.Pointer: // a glossary or a blob, which has a call of its own
		case value.Kind() == reflect.Interface: // an interrupt, which is for native callers
		default:
			value.SetString(field.Name + "=")
		}
	}
	if err := settings(&received).Parse(settings(&sent).String()); err != nil || received != sent {
		t.Errorf("sent %+v, received %+v, %v", sent, received, err)
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	for text, want := range map[string]string{"bean=1": "unknown setting: bean", "beam=wide": "bad value for beam: wide"} {
		if err := Translate(new(core.Options)).Parse(text); err == nil || err.Error() != want {
			t.Errorf("%s: %v", text, err)
		}
	}
}
