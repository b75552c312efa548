package lexer

import (
	"path"
	"slices"
	"strings"
	"sync"
)

// Language holds the rules for splitting one programming language into tokens.
type Language struct {
	// ID is the language's CLICS id, and empty for plain text.
	ID string

	// extensions, keywords, types and prefixes are lists of words, separated by white space.
	extensions      string
	keywords, types string
	lineComment     string
	// quotes are tried in order, so a longer opening comes first.
	quotes []quote
	// prefixes belong to a string that directly follows them, as in u8"text".
	prefixes string
	features feature

	words func() map[string]Kind
}

// quote is one way to write a string.
type quote struct {
	open, close string
	multiline   bool
	// raw strings have no backslash escapes.
	raw bool
}

type feature uint8

const (
	blockComments feature = 1 << iota
	nestedComments
	directives
	digitQuotes  // 1'000
	lifetimes    // 'a
	regexps      // /a+/
	dashComments // {- -}
)

var (
	double       = quote{open: `"`, close: `"`}
	single       = quote{open: `'`, close: `'`}
	tripleDouble = quote{open: `"""`, close: `"""`, multiline: true}
	tripleRaw    = quote{open: `"""`, close: `"""`, multiline: true, raw: true}
)

const (
	cKeywords = `break case const continue default do else enum extern false for goto if inline register return
		sizeof static struct switch true typedef union volatile while NULL`
	cTypes = `bool char double float int long short signed unsigned void size_t
		int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t`
)

var plain = Language{}

var languages = []*Language{
	{
		ID: "c", extensions: ".c", lineComment: "//", quotes: []quote{double, single}, prefixes: "L u U u8",
		features: blockComments | directives, keywords: cKeywords, types: cTypes,
	},
	{
		ID: "cpp", extensions: ".cpp .cc .cxx .c++ .h .hh .hpp .hxx", lineComment: "//", prefixes: "L u U u8",
		quotes:   []quote{{open: `R"(`, close: `)"`, multiline: true, raw: true}, double, single},
		features: blockComments | directives | digitQuotes, types: cTypes + " auto",
		keywords: cKeywords + ` and catch class constexpr decltype delete explicit friend mutable namespace new
			noexcept not nullptr operator or private protected public static_cast template this throw try typename
			using virtual`,
	},
	{
		ID: "csharp", extensions: ".cs", lineComment: "//", prefixes: "$", features: blockComments | directives,
		quotes: []quote{tripleRaw, {open: `@"`, close: `"`, multiline: true, raw: true}, double, single},
		keywords: `abstract as async await base break case catch class const continue default do else enum false
			finally for foreach goto if in interface internal is namespace new null out override private protected
			public readonly ref return sealed static struct switch this throw true try typeof using virtual while
			yield`,
		types: "bool byte char decimal double float int long object sbyte short string uint ulong ushort var void",
	},
	{
		ID: "go", extensions: ".go", lineComment: "//", features: blockComments,
		quotes: []quote{double, single, {open: "`", close: "`", multiline: true, raw: true}},
		keywords: `break case chan const continue default defer else fallthrough false for func go goto if
			import interface iota map nil package range return select struct switch true type var`,
		types: `any bool byte error float32 float64 int int8 int16 int32 int64 rune string uint uint8 uint16
			uint32 uint64`,
	},
	{
		ID: "java", extensions: ".java", lineComment: "//", features: blockComments,
		quotes: []quote{tripleDouble, double, single},
		keywords: `abstract assert break case catch class continue default do else enum extends false final
			finally for if implements import instanceof interface new null package private protected public return
			static super switch synchronized this throw throws true try volatile while`,
		types: "boolean byte char double float int long short var void String",
	},
	{
		ID: "javascript", extensions: ".js .cjs .mjs", lineComment: "//", features: blockComments | regexps,
		quotes: []quote{double, single, {open: "`", close: "`", multiline: true}},
		keywords: `async await break case catch class const continue default delete do else export extends false
			finally for function if import in instanceof let new null of return static super switch this throw true
			try typeof undefined var void while yield`,
	},
	{
		ID: "kotlin", extensions: ".kt .kts", lineComment: "//", quotes: []quote{tripleRaw, double, single},
		features: blockComments | nestedComments,
		keywords: `as break catch class const continue do else enum false finally for fun if import in interface
			is null object override package private return super this throw true try typealias val var when while`,
		types: "Boolean Byte Char Double Float Int Long Short String Unit",
	},
	{
		ID: "python3", extensions: ".py .py3", lineComment: "#", prefixes: "b f r u rb br fr rf B F R U",
		quotes: []quote{tripleDouble, {open: "'''", close: "'''", multiline: true}, double, single},
		keywords: `False None True and as assert async await break class continue def del elif else except
			finally for from global if import in is lambda nonlocal not or pass raise return try while with yield`,
		types: "bool bytes dict float int list set str tuple",
	},
	{
		ID: "rust", extensions: ".rs", lineComment: "//", prefixes: "b",
		features: blockComments | nestedComments | lifetimes,
		quotes: []quote{
			{open: `r#"`, close: `"#`, multiline: true, raw: true},
			{open: `r"`, close: `"`, multiline: true, raw: true},
			{open: `"`, close: `"`, multiline: true}, single,
		},
		keywords: `as break const continue crate dyn else enum false fn for if impl in let loop match mod move
			mut pub ref return self Self static struct super trait true type unsafe use where while`,
		types: "bool char f32 f64 i8 i16 i32 i64 i128 isize str u8 u16 u32 u64 u128 usize String",
	},
}

// byExtension is built at first use, so that a program that shows no source pays nothing.
var byExtension = sync.OnceValue(func() map[string]*Language {
	found := map[string]*Language{}
	for _, l := range languages {
		l.words = sync.OnceValue(l.listWords)
		for extension := range strings.FieldsSeq(l.extensions) {
			found[extension] = l
		}
	}
	return found
})

// ForFile picks a language by a file's extension. An unknown one gives plain
// text, which has only names, numbers and operators.
func ForFile(name string) *Language {
	if l, ok := byExtension()[strings.ToLower(path.Ext(name))]; ok {
		return l
	}
	return &plain
}

func (l *Language) listWords() map[string]Kind {
	words := map[string]Kind{}
	for word := range strings.FieldsSeq(l.keywords) {
		words[word] = Keyword
	}
	for word := range strings.FieldsSeq(l.types) {
		words[word] = Type
	}
	return words
}

func (l *Language) has(f feature) bool { return l.features&f != 0 }

func (l *Language) isPrefix(word string) bool {
	return slices.Contains(strings.Fields(l.prefixes), word)
}
