package polygon

import "strings"

const languageTags = ` arabic=ar armenian=hy azerbaijani=az belarusian=be bengali=bn bulgarian=bg catalan=ca chinese=zh
 croatian=hr czech=cs danish=da dutch=nl english=en estonian=et finnish=fi french=fr georgian=ka german=de greek=el
 hebrew=he hindi=hi hungarian=hu indonesian=id italian=it japanese=ja kazakh=kk korean=ko kyrgyz=ky latvian=lv
 lithuanian=lt macedonian=mk mongolian=mn norwegian=no persian=fa polish=pl portuguese=pt romanian=ro russian=ru
 serbian=sr slovak=sk slovene=sl slovenian=sl spanish=es swedish=sv tajik=tg thai=th turkish=tr turkmen=tk
 ukrainian=uk uzbek=uz vietnamese=vi`

// LanguageTag returns the tag of the human language that Polygon has a name for, such as "fr" for "french".
// A name that is not known stays as it is.
func LanguageTag(name string) string {
	if _, after, found := strings.Cut(languageTags, " "+name+"="); found {
		return after[:2]
	}
	return name
}
