package document_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const review = ` state="needs-review-translation" state-qualifier="mt-suggestion"`

func version1(unit string) string {
	return "<xliff version='1.2'>\n<file source-language='en-US' target-language='es'><group translate='no'><trans-unit><source>no</source></trans-unit></group>\n" +
		"<trans-unit>" + unit + "<alt-trans><target/></alt-trans></trans-unit></file></xliff>"
}

func TestXLIFF1(t *testing.T) {
	const segments = `<source>a b. c d</source><seg-source><mrk mtype="seg" mid="1">a b</mrk> <mrk mtype="seg" mid="2">c d</mrk></seg-source>`
	for _, test := range []struct{ source, target, want string }{
		{"<source>a b</source>", "<target>mine</target>", "<target>mine</target>"},
		{"<source>a b</source>", "<target state='new' />", "<target" + review + ">B A</target>"},
		{"\n <source>a\n  &amp; b</source>", "", "\n <target" + review + ">B &amp; A</target>"},
		{`<source><g id="1">a</g> b <x id="2"/> <mrk mtype="protected">c d</mrk></source>`, "<target> </target>",
			"<target" + review + `><mrk mtype="protected">c d</mrk> <x id="2"/> B <g id="1">A</g></target>`},
		{`<source><bpt id="1">&lt;b></bpt>a<ept id="1">&lt;/b></ept> b</source>`, "",
			"<target" + review + `>B <bpt id="1">&lt;b></bpt>A<ept id="1">&lt;/b></ept></target>`},
		{"<source><![CDATA[<b>a</b> %s]]></source>", "", "<target" + review + ">%s &lt;b&gt;A&lt;/b&gt;</target>"},
		{segments, "", "<target" + review + `><mrk mtype="seg" mid="1">B A</mrk> <mrk mtype="seg" mid="2">D C</mrk></target>`},
		{segments, `<target><mrk mtype="seg" mid="1">mine</mrk> <mrk mtype="seg" mid="2"/></target>`,
			"<target" + review + `><mrk mtype="seg" mid="1">mine</mrk> <mrk mtype="seg" mid="2">D C</mrk></target>`},
	} {
		expect(t, shouting.XLIFF, version1(test.source+test.target), version1(test.source+test.want))
	}
}

func TestXLIFF2(t *testing.T) {
	const source = `<x:source><pc id="1">a</pc> <sm id="2" translate="no"/>b<em startRef="2"/> <ph id="3"/></x:source>`
	const rest = `<x:ignorable><x:source>c</x:source></x:ignorable></x:unit><x:unit translate="no"><x:segment><x:source>d</x:source></x:segment></x:unit></x:file></x:xliff>`
	const file = `<x:xliff xmlns:x="urn:oasis:names:tc:xliff:document:2.0" srcLang="en">` + "\n" + `<x:file><x:unit><x:segment state="initial">` + source + "</x:segment>" + rest
	want := strings.NewReplacer(`"en"`, `"en" trgLang="es"`, `"initial"`, `"translated" subState="treeling:needs-review"`,
		source, source+`<x:target><ph id="3"/> <sm id="2" translate="no"/>b<em startRef="2"/> <pc id="1">A</pc></x:target>`).Replace(file)
	expect(t, shouting.XLIFF, file, want)
	expect(t, shouting.XLIFF, want, want)

	wide := func(text string) string {
		encoded, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
		return encoded
	}
	if got, err := shouting.XLIFF(wide(file)); got != wide(want) {
		t.Errorf("UTF-16: got %q, %v", got, err)
	}
}

func TestXLIFFSpellsWhatItsEncodingLacks(t *testing.T) {
	got, err := with(func(string) string { return "ñœ<" }).XLIFF(`<?xml version="1.0" encoding="ISO-8859-1"?>` + version1("<source>\xe9</source>"))
	if want := "\xe9</source><target" + review + ">\xf1&#339;&lt;</target>"; !strings.Contains(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}
