package statement

import (
	"strings"
	"sync"
)

// commandTable returns a value for each of some commands.
type commandTable func() map[string]string

// table reads words of the form name=value when it is first used, and puts a backslash before each name.
// A + in a value stands for a space.
func table(words string) commandTable {
	return sync.OnceValue(func() map[string]string {
		entries := map[string]string{}
		for word := range strings.FieldsSeq(words) {
			name, value, _ := strings.Cut(word[1:], "=") // the name may itself be =
			entries[`\`+word[:1]+name] = strings.ReplaceAll(value, "+", " ")
		}
		return entries
	})
}

// The commands of maths.
var (
	letters = table(`alpha=α beta=β gamma=γ delta=δ epsilon=ϵ varepsilon=ε zeta=ζ eta=η theta=θ vartheta=ϑ
		iota=ι kappa=κ lambda=λ mu=μ nu=ν xi=ξ pi=π rho=ρ varrho=ϱ sigma=σ tau=τ upsilon=υ phi=ϕ varphi=φ chi=χ
		psi=ψ omega=ω ell=ℓ varpi=ϖ varsigma=ς varkappa=ϰ omicron=ο hbar=ℏ imath=ı jmath=ȷ`)
	uprights = table(`Gamma=Γ Delta=Δ Theta=Θ Lambda=Λ Xi=Ξ Pi=Π Sigma=Σ Upsilon=Υ Phi=Φ Psi=Ψ Omega=Ω infty=∞
		partial=∂ nabla=∇ emptyset=∅ varnothing=∅ forall=∀ exists=∃ neg=¬ lnot=¬ angle=∠ triangle=△ square=□ prime=′
		degree=° bot=⊥ top=⊤ dots=… ldots=… dotsc=… cdots=⋯ dotsb=⋯ vdots=⋮ ddots=⋱ backslash=\ vert=| Vert=‖ |=‖
		%=% $=$ #=# &=& _=_ dagger=† ddagger=‡ checkmark=✓ spadesuit=♠ heartsuit=♡ diamondsuit=♢ clubsuit=♣
		aleph=ℵ Re=ℜ Im=ℑ wp=℘ nexists=∄ complement=∁ Box=□ blacksquare=■ Diamond=◇ lozenge=◊ blacklozenge=⧫
		bigstar=★ blacktriangle=▲ blacktriangledown=▼ triangledown=▽ measuredangle=∡ sharp=♯ flat=♭ natural=♮ surd=√
		dotsm=⋯ dotsi=⋯ dotso=… hdots=… iddots=⋰ mathellipsis=…`)
	operators = table(`le=≤ leq=≤ leqslant=⩽ ge=≥ geq=≥ geqslant=⩾ ne=≠ neq=≠ lt=< gt=> ll=≪ gg=≫ approx=≈ sim=∼
		simeq=≃ cong=≅ equiv=≡ propto=∝ prec=≺ succ=≻ preceq=⪯ succeq=⪰ nleq=≰ ngeq=≱ in=∈ notin=∉ ni=∋ subset=⊂
		subseteq=⊆ subsetneq=⊊ supset=⊃ supseteq=⊇ mid=∣ nmid=∤ parallel=∥ perp=⟂ coloneqq=≔ colon=: to=→
		rightarrow=→ gets=← leftarrow=← leftrightarrow=↔ Rightarrow=⇒ Leftarrow=⇐ Leftrightarrow=⇔ longrightarrow=⟶
		Longrightarrow=⟹ implies=⟹ iff=⟺ mapsto=↦ uparrow=↑ downarrow=↓ cdot=⋅ times=× div=÷ pm=± mp=∓ ast=∗ star=⋆
		circ=∘ bullet=∙ oplus=⊕ ominus=⊖ otimes=⊗ odot=⊙ cup=∪ cap=∩ setminus=∖ land=∧ wedge=∧ lor=∨ vee=∨ And=&
		int=∫ oint=∮ iint=∬ iiint=∭ lesssim=≲ gtrsim=≳ leqq=≦ geqq=≧ nless=≮ ngtr=≯ lll=⋘ ggg=⋙ asymp=≍ doteq=≐
		triangleq=≜ nsim=≁ ncong=≇ nsubseteq=⊈ nsupseteq=⊉ supsetneq=⊋ sqsubset=⊏ sqsupset=⊐ sqsubseteq=⊑
		sqsupseteq=⊒ sqcup=⊔ sqcap=⊓ uplus=⊎ smallsetminus=∖ vdash=⊢ dashv=⊣ models=⊨ nparallel=∦ therefore=∴
		because=∵ longleftarrow=⟵ longleftrightarrow=⟷ Longleftarrow=⟸ Longleftrightarrow=⟺ impliedby=⟸ longmapsto=⟼
		updownarrow=↕ Uparrow=⇑ Downarrow=⇓ Updownarrow=⇕ nearrow=↗ searrow=↘ swarrow=↙ nwarrow=↖ hookrightarrow=↪
		hookleftarrow=↩ leadsto=⇝ rightsquigarrow=⇝ nrightarrow=↛ nRightarrow=⇏ rightleftharpoons=⇌ leftrightarrows=⇆
		rightleftarrows=⇄ curvearrowright=↷ curvearrowleft=↶ circlearrowright=↻ circlearrowleft=↺ diamond=⋄ bigcirc=◯
		bigtriangleup=△ bigtriangledown=▽ triangleleft=◃ triangleright=▹ oslash=⊘ boxplus=⊞ boxtimes=⊠ bowtie=⋈
		veebar=⊻ barwedge=⊼ cdotp=· centerdot=· ldotp=. wr=≀ amalg=⨿`)
	largeOperators = table(`sum=∑ prod=∏ bigcup=⋃ bigcap=⋂ bigoplus=⨁ bigotimes=⨂ bigvee=⋁ bigwedge=⋀
		coprod=∐ bigsqcup=⨆ biguplus=⨄ bigodot=⨀`)
	openers   = table(`{={ lbrace={ lbrack=[ lfloor=⌊ lceil=⌈ langle=⟨ lvert=| lVert=‖`)
	closers   = table(`}=} rbrace=} rbrack=] rfloor=⌋ rceil=⌉ rangle=⟩ rvert=| rVert=‖`)
	functions = table(`log ln lg exp sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh deg dim
		det arg ker Pr gcd lcm min=limits max=limits lim=limits sup=limits inf=limits
		liminf=limits limsup=limits coth hom`)
	mathAccents = table(`hat=^ widehat=^ tilde=~ widetilde=~ bar=¯ vec=→ overrightarrow=→ dot=˙ ddot=¨ check=ˇ
		acute=´ grave=ˋ breve=˘ mathring=˚ overleftarrow=← overleftrightarrow=↔`)
	mathSpaces = table(`,=0.167em :=0.222em >=0.222em ;=0.278em enspace=0.5em quad=1em qquad=2em
		thinspace=0.167em medspace=0.222em thickspace=0.278em space=0.333em`)
	fonts = table(`mathrm=rm rm=rm mathit=it it=it mathbf=bf bf=bf boldsymbol=bf bm=bf mathtt=tt tt=tt
		mathsf=sf sf=sf mathbb=bb mathcal=cal mathscr=cal cal=cal mathfrak=frak Bbb=bb mathnormal=it pmb=bf`)
	// mathLayout changes only sizes and spaces, which the browser chooses.
	mathLayout = table(`! limits nolimits textstyle scriptstyle nonumber notag hline allowbreak mathop mathbin
		mathrel mathord big Big bigg Bigg bigl Bigl biggl Biggl bigr Bigr biggr Biggr middle bigm Bigm biggm Biggm
		mathopen mathclose mathpunct mathinner mathstrut strut smash scriptscriptstyle negthinspace nobreak relax xspace
		protect ensuremath displaylimits mathclap mathllap mathrlap hfill tiny scriptsize footnotesize small normalsize
		large Large LARGE huge Huge`)
)

// grids are the environments of maths, each with its CSS class and the brackets around it.
var grids = table(`matrix smallmatrix array subarray gather=lines gathered=lines multline=lines equation=lines
	displaymath=lines eqnarray=lines align=aligned aligned=aligned split=aligned flalign=aligned alignat=aligned
	alignedat=aligned cases=cases,{ dcases=cases,{ rcases=cases,,} pmatrix=,(,) bmatrix=,[,] Bmatrix=,{,}
	vmatrix=,|,| Vmatrix=,‖,‖`)

// The commands of text.
var (
	textSymbols = table(`{={ }=} textbackslash=\ textasciitilde=~ textasciicircum=^ textunderscore=_ textbar=|
		textless=< textgreater=> textquotesingle=' textquotedbl=" textdollar=$ textendash=– textemdash=—
		textellipsis=… textdegree=° slash=/ euro=€ texteuro=€ pounds=£ copyright=© S=§ dag=† ss=ß ae=æ AE=Æ oe=œ
		OE=Œ aa=å AA=Å o=ø O=Ø l=ł L=Ł i=ı j=ȷ og=« fg=» guillemotleft=« guillemotright=» LaTeX=LaTeX TeX=TeX
		guillemetleft=« guillemetright=» flqq=« frqq=» glqq=„ grqq=“ quotedblbase=„ textquoteleft=‘ textquoteright=’
		textquotedblleft=“ textquotedblright=” lq=‘ rq=’ textbraceleft={ textbraceright=} textbullet=• textasteriskcentered=∗
		textperiodcentered=· textvisiblespace=␣ textregistered=® texttrademark=™ textcopyright=© textsterling=£ textyen=¥
		textcent=¢ textmu=µ texttimes=× textdiv=÷ textpm=± textminus=− textrightarrow=→ textleftarrow=← textnumero=№
		textexclamdown=¡ textquestiondown=¿ textasciigrave=` + "`" + ` textperthousand=‰ textcelsius=℃ textonehalf=½ P=¶
		ddag=‡ th=þ TH=Þ dh=ð DH=Ð ng=ŋ dj=đ DJ=Đ ier=ᵉʳ iere=ʳᵉ ieme=ᵉ no=nᵒ No=Nᵒ degres=° EUR=€`)
	textAccents = table("`=\u0300 '=\u0301 ^=\u0302 ~=\u0303 ==\u0304 u=\u0306 .=\u0307 " +
		"\"=\u0308 r=\u030a H=\u030b v=\u030c c=\u0327 k=\u0328 d=\u0323 b=\u0331")
	// styles take an argument; switches last to the end of the group.
	styles = table(`emph=em textit=em textsl=em textbf=strong texttt=code t=code underline=u uline=u ul=u
		sout=s st=s textsuperscript=sup up=sup textsubscript=sub hl=mark text textrm textup textmd textnormal mbox hbox
		textsc=span+class="sc" textsf=span+class="sf" fbox=span+class="boxed"`)
	switches = table(`em=em it=em itshape=em sl=em slshape=em bf=strong bfseries=strong tt=code
		ttfamily=code tiny=small scriptsize=small footnotesize=small small=small large=big Large=big LARGE=big huge=big
		Huge=big rm rmfamily upshape mdseries normalfont normalsize
		sc=span+class="sc" scshape=span+class="sc" sf=span+class="sf" sffamily=span+class="sf"`)
	sectionCommands = table(`section=h2 subsection=h3 subsubsection=h4 paragraph=h4 subparagraph=h4`)
	// sectionTitles are commands in Polygon's statements, and environments in others.
	sectionTitles = table(`Input=Input InputFile=Input Output=Output OutputFile=Output Interaction=Interaction
		Scoring=Scoring Note=Note Notes=Notes Explanation=Explanation Explanations=Explanation Constraints=Constraints
		Specification=Specification Illustration=Illustration`)
	// textLayout gives the number of arguments that go with a command that shows nothing.
	textLayout = table(`vspace=1 vphantom=1 rule=2 documentclass=1 pagestyle=1 thispagestyle=1 enlargethispage=1
		captionsetup=1 lstset=1 hypersetup=1 sisetup=1 setlist=1 selectlanguage=1 linespread=1 fontsize=2 fontfamily=1
		hyphenation=1 index=1 needspace=1 rowcolor=1 cellcolor=1 arrayrulecolor=1 noindent indent centering raggedright
		raggedleft arraybackslash smallskip medskip bigskip smallbreak medbreak bigbreak newpage clearpage
		cleardoublepage pagebreak nopagebreak nolinebreak nobreak allowbreak goodbreak break samepage vfill hfil null
		strut relax protect xspace ignorespaces unskip leavevmode selectfont sloppy frenchspacing makeatletter makeatother
		global long tightlist footnotemark FloatBarrier WFclear Example Examples endhead endfirsthead - / @ !`)
	// lengths are followed by a length or a number, and show nothing.
	lengths = table(`vskip hskip kern parindent parskip itemsep topsep parsep tabcolsep baselineskip intextsep columnsep
		fboxsep looseness penalty`)
	// boxes show their last argument. The number is of those before it.
	boxes = table(`resizebox=2 scalebox=1 raisebox=1 rotatebox=1 parbox=1 makebox framebox colorbox=1 fcolorbox=2
		adjustbox=1 shortstack makecell thead vbox smash pandocbounded foreignlanguage=1 hyperref multirow=2
		multicolumn=2 nolinkurl`)
	// tableRules are the lines of a table, with their numbers of arguments.
	tableRules = table(`hline toprule midrule bottomrule addlinespace cline=1 cmidrule=1 hhline=1 noalign=1 endhead
		endfirsthead`)
	// settings show nothing, and are passed to TeX for the pictures. The number is of their arguments.
	settings = table(`usetikzlibrary=1 usepgflibrary=1 usepgfplotslibrary=1 usepackage=1 tikzset=1 tikzstyle=1
		pgfplotsset=1 pgfkeys=1 pgfmathsetmacro=2 pgfmathtruncatemacro=2 pgfmathsetseed=1 pgfdeclarelayer=1
		pgfsetlayers=1 definecolor=3 colorlet=2 graphicspath=1 newlength=1 setlength=2 addtolength=2 newcounter=1
		setcounter=2 addtocounter=2`)
	pictureEnvironments = table(`tikzpicture pgfpicture picture tikzcd circuitikz forest`)
	// environmentArguments gives the number of leading arguments to skip, which are not content. An environment that
	// has no rule of its own shows the rest.
	environmentArguments = table(`problem=5 wrapfigure=1 wraptable=1 multicols=1 tabularx=1 tabulary=1 spacing=1
		adjustbox=1 adjustwidth=2 otherlanguage=1 flushleft samepage sloppypar centering raggedright example
		examplewide examplethree`)
	unitSymbols = table(`meter=m metre=m second=s minute=min hour=h gram=g kilogram=kg litre=L liter=L kilo=k milli=m
		centi=c micro=µ mega=M giga=G per=/ squared=^2 cubed=^3 percent=\% celsius=℃ degreeCelsius=℃ byte=B hertz=Hz
		watt=W joule=J newton=N volt=V km=km cm=cm mm=mm kg=kg`)
	ligatures = [][2]string{
		{"---", "—"}, {"--", "–"}, {"``", "“"}, {"''", "”"}, {"`", "‘"}, {"'", "’"}, {"<<", "«"}, {">>", "»"},
	}
)

func has(commands commandTable, name string) bool {
	_, found := commands()[name]
	return found
}

// letterInFont returns the Unicode character for an ASCII letter in the font bb, cal or frak, as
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
	if font == "frak" {
		first = '𝔄'
		exceptions = "CHIRZ"
		replacements = []rune("ℭℌℑℜℨ")
	}
	if i := strings.IndexByte(exceptions, letter); i >= 0 {
		return string(replacements[i])
	}
	if letter >= 'a' {
		return string(first + 26 + rune(letter-'a'))
	}
	return string(first + rune(letter-'A'))
}
