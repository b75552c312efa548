package statement

import "strings"

// table reads words of the form name=value, and puts a backslash before each name.
func table(words string) map[string]string {
	entries := map[string]string{}
	for word := range strings.FieldsSeq(words) {
		name, value, _ := strings.Cut(word[1:], "=") // the name may itself be =
		entries[`\`+word[:1]+name] = value
	}
	return entries
}

// The commands of maths.
var (
	letters = table(`alpha=α beta=β gamma=γ delta=δ epsilon=ϵ varepsilon=ε zeta=ζ eta=η theta=θ vartheta=ϑ
		iota=ι kappa=κ lambda=λ mu=μ nu=ν xi=ξ pi=π rho=ρ varrho=ϱ sigma=σ tau=τ upsilon=υ phi=ϕ varphi=φ chi=χ
		psi=ψ omega=ω ell=ℓ`)
	uprights = table(`Gamma=Γ Delta=Δ Theta=Θ Lambda=Λ Xi=Ξ Pi=Π Sigma=Σ Upsilon=Υ Phi=Φ Psi=Ψ Omega=Ω infty=∞
		partial=∂ nabla=∇ emptyset=∅ varnothing=∅ forall=∀ exists=∃ neg=¬ lnot=¬ angle=∠ triangle=△ square=□ prime=′
		degree=° bot=⊥ top=⊤ dots=… ldots=… dotsc=… cdots=⋯ dotsb=⋯ vdots=⋮ ddots=⋱ backslash=\ vert=| Vert=‖ |=‖
		%=% $=$ #=# &=& _=_ dagger=† ddagger=‡ checkmark=✓ spadesuit=♠ heartsuit=♡ diamondsuit=♢ clubsuit=♣`)
	operators = table(`le=≤ leq=≤ leqslant=⩽ ge=≥ geq=≥ geqslant=⩾ ne=≠ neq=≠ lt=< gt=> ll=≪ gg=≫ approx=≈ sim=∼
		simeq=≃ cong=≅ equiv=≡ propto=∝ prec=≺ succ=≻ preceq=⪯ succeq=⪰ nleq=≰ ngeq=≱ in=∈ notin=∉ ni=∋ subset=⊂
		subseteq=⊆ subsetneq=⊊ supset=⊃ supseteq=⊇ mid=∣ nmid=∤ parallel=∥ perp=⟂ coloneqq=≔ colon=: to=→
		rightarrow=→ gets=← leftarrow=← leftrightarrow=↔ Rightarrow=⇒ Leftarrow=⇐ Leftrightarrow=⇔ longrightarrow=⟶
		Longrightarrow=⟹ implies=⟹ iff=⟺ mapsto=↦ uparrow=↑ downarrow=↓ cdot=⋅ times=× div=÷ pm=± mp=∓ ast=∗ star=⋆
		circ=∘ bullet=∙ oplus=⊕ ominus=⊖ otimes=⊗ odot=⊙ cup=∪ cap=∩ setminus=∖ land=∧ wedge=∧ lor=∨ vee=∨ And=&
		int=∫ oint=∮`)
	largeOperators = table(`sum=∑ prod=∏ bigcup=⋃ bigcap=⋂ bigoplus=⨁ bigotimes=⨂ bigvee=⋁ bigwedge=⋀`)
	openers        = table(`{={ lbrace={ lbrack=[ lfloor=⌊ lceil=⌈ langle=⟨ lvert=| lVert=‖`)
	closers        = table(`}=} rbrace=} rbrack=] rfloor=⌋ rceil=⌉ rangle=⟩ rvert=| rVert=‖`)
	functions      = table(`log ln lg exp sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh deg dim
		det arg ker Pr gcd lcm min=limits max=limits lim=limits sup=limits inf=limits`)
	mathAccents = table(`hat=^ widehat=^ tilde=~ widetilde=~ bar=¯ vec=→ overrightarrow=→ dot=˙ ddot=¨ check=ˇ`)
	mathSpaces  = table(`,=0.167em :=0.222em >=0.222em ;=0.278em enspace=0.5em quad=1em qquad=2em`)
	fonts       = table(`mathrm=rm rm=rm mathit=it it=it mathbf=bf bf=bf boldsymbol=bf bm=bf mathtt=tt tt=tt
		mathsf=sf sf=sf mathbb=bb mathcal=cal mathscr=cal cal=cal`)
	// mathLayout changes only sizes and spaces, which the browser chooses.
	mathLayout = table(`! limits nolimits textstyle scriptstyle nonumber notag hline allowbreak mathop mathbin
		mathrel mathord big Big bigg Bigg bigl Bigl biggl Biggl bigr Bigr biggr Biggr middle`)
)

// gridStyle is the CSS class of a maths environment, and the brackets around it.
type gridStyle struct{ class, left, right string }

// grids are the environments of maths.
var grids = map[string]gridStyle{
	"matrix": {}, "smallmatrix": {}, "array": {},
	"gather": {class: "lines"}, "gathered": {class: "lines"}, "multline": {class: "lines"},
	"equation": {class: "lines"}, "displaymath": {class: "lines"}, "eqnarray": {class: "lines"},
	"align": {class: "aligned"}, "aligned": {class: "aligned"}, "split": {class: "aligned"},
	"cases": {class: "cases", left: "{"}, "dcases": {class: "cases", left: "{"},
	"pmatrix": {left: "(", right: ")"}, "bmatrix": {left: "[", right: "]"},
	"Bmatrix": {left: "{", right: "}"}, "vmatrix": {left: "|", right: "|"},
}

// The commands of text.
var (
	textSymbols = table(`{={ }=} textbackslash=\ textasciitilde=~ textasciicircum=^ textunderscore=_ textbar=|
		textless=< textgreater=> textquotesingle=' textquotedbl=" textdollar=$ textendash=– textemdash=—
		textellipsis=… textdegree=° slash=/ euro=€ texteuro=€ pounds=£ copyright=© S=§ dag=† ss=ß ae=æ AE=Æ oe=œ
		OE=Œ aa=å AA=Å o=ø O=Ø l=ł L=Ł i=ı j=ȷ og=« fg=» guillemotleft=« guillemotright=» LaTeX=LaTeX TeX=TeX`)
	textAccents = table("`=\u0300 '=\u0301 ^=\u0302 ~=\u0303 ==\u0304 u=\u0306 .=\u0307 " +
		"\"=\u0308 r=\u030a H=\u030b v=\u030c c=\u0327 k=\u0328")
	// styles take an argument; switches last to the end of the group.
	styles = table(`emph=em textit=em textsl=em textbf=strong texttt=code t=code underline=u uline=u sout=s
		textsuperscript=sup textsubscript=sub text textrm textsf textsc textup textnormal mbox hbox`)
	switches = table(`em=em it=em itshape=em sl=em bf=strong bfseries=strong tt=code ttfamily=code rm normalfont`)
	headings = table(`section=h2 subsection=h3 subsubsection=h4 paragraph=h4`)
	// sectionTitles are commands in Polygon's statements, and environments in others.
	sectionTitles = table(`Input=Input InputFile=Input Output=Output OutputFile=Output Interaction=Interaction
		Scoring=Scoring Note=Note Notes=Notes Explanation=Explanation Constraints=Constraints`)
	// textLayout gives the number of arguments that go with a command that shows nothing.
	textLayout = table(`problemname=1 vspace=1 setlength=2 addtolength=2 setcounter=2 cline=1 color=1
		textcolor=1 rowcolor=1 cellcolor=1 resizebox=2 scalebox=1 raisebox=1 parbox=1 multirow=2 usepackage=1
		documentclass=1 pagestyle=1 exmpfile=2 noindent indent centering raggedright raggedleft smallskip medskip
		bigskip newpage clearpage pagebreak nopagebreak vfill hline toprule midrule bottomrule tiny scriptsize
		footnotesize small normalsize large Large LARGE huge Huge sc sf relax protect xspace fi
		 Example Examples - / @ !`)
	// environmentArguments gives the number of leading arguments to skip, which are not content.
	environmentArguments = map[string]int{
		"problem": 5, "minipage": 1, "wrapfigure": 2, "subfigure": 1, "multicols": 1, "tabularx": 1,
	}
	ligatures = [][2]string{
		{"---", "—"}, {"--", "–"}, {"``", "“"}, {"''", "”"}, {"`", "‘"}, {"'", "’"}, {"<<", "«"}, {">>", "»"},
	}
)

func has(commands map[string]string, name string) bool {
	_, found := commands[name]
	return found
}

// letterInFont returns the Unicode character for an ASCII letter in the font bb or cal, as
// MathML Core has no such fonts. A few of the letters lie outside their Unicode block.
func letterInFont(font string, letter byte) string {
	first := '𝔸'
	exceptions := "CHNPQRZ"
	replacements := []rune("ℂℍℕℙℚℝℤ")
	if font == "cal" {
		first = '𝒜'
		exceptions = "BEFHILMRego"
		replacements = []rune("ℬℰℱℋℐℒℳℛℯℊℴ")
	}
	if i := strings.IndexByte(exceptions, letter); i >= 0 {
		return string(replacements[i])
	}
	if letter >= 'a' {
		return string(first + 26 + rune(letter-'a'))
	}
	return string(first + rune(letter-'A'))
}
