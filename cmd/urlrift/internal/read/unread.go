package read

import (
	"fmt"
	"slices"
	"strings"
)

const extract = "extract its URLs to a list, one a line"

// These are the endings of the sources from which a site's pages are built.
const (
	markupEndings    = ".rst .adoc .asciidoc .tex .org .ipynb"
	componentEndings = ".rmd .qmd .shtml .vue .svelte .astro .jsx .tsx .pug .haml .slim .cshtml .razor .scss .sass " +
		".less .styl"
	templateEndings = ".php .erb .ejs .njk .liquid .hbs .handlebars .mustache .jinja .jinja2 .j2 .twig .tmpl .tpl " +
		".gohtml .jsp .asp .aspx"
)

// IsPageSource reports whether files with an ending are not read, but may put links into a built site.
func IsPageSource(ending string) bool {
	return slices.Contains(strings.Fields(markupEndings+" "+componentEndings+" "+templateEndings), ending)
}

// unreadFormats is the one list of endings that name a format that is not read. As
// lines, such a file would pass a gate with its links unseen. In the advice, FILE
// stands for the file's name.
var unreadFormats = []struct{ endings, advice string }{
	{".zst .zstd", "try zstdcat FILE | urlrift report"},
	{".xz .lzma", "try xzcat FILE | urlrift report"},
	{".bz2", "try bzcat FILE | urlrift report"},
	{".lz4", "try lz4cat FILE | urlrift report"},
	{".br", "try brotli -dc FILE | urlrift report"},
	{".z", "try zcat FILE | urlrift report"},
	{".zip .7z .rar .tar .tgz .tbz2 .txz .jar .epub .wacz", "unpack it, and name the folder"},
	{
		".xlsx .xlsm .xlsb .xls .ods .numbers .parquet .avro .orc .arrow .feather .sqlite .sqlite3 .db",
		"export it as CSV",
	},
	{markupEndings + " .rtf .doc .docx .odt .ppt .pptx .odp .mht .mhtml", "convert it to HTML"},
	{componentEndings, "build the site, and name its folder"},
	{templateEndings + " .svg", "try urlrift report --from html FILE"},
	{".toml", "convert it to JSON"},
	{".pdf .warc .arc .cdx .cdxj .eml .mbox .pcap .pcapng .sql .opml .bib .ics", extract},
	{".ttl .nt .nq .n3 .trig .rdf .owl .sparql .rq .xsl .xslt .xsd .wsdl .graphql .proto", extract},
	{
		".js .mjs .cjs .ts .mts .py .rb .go .rs .java .kt .scala .swift .c .h .cc .cpp .hpp .cs .lua .dart .ex .hs " +
			".sh .bash .ps1 .bat",
		extract,
	},
	{".ini .cfg .conf .properties .tf .gradle .po .lock", extract},
	{".png .jpg .jpeg .gif .webp .avif .ico .mp3 .mp4 .woff .woff2 .exe", "leave it out with --exclude"},
}

// refuseUnreadFormat returns an error, which says what to do, for a name with such an ending.
func refuseUnreadFormat(path string) error {
	ending := extension(unrotatedName(path))
	for _, format := range unreadFormats {
		if slices.Contains(strings.Fields(format.endings), ending) {
			advice := strings.Replace(format.advice, "FILE", ShellWord(path), 1)
			// A pipe has no name to show the format of what was compressed.
			if inner := formatOf(strings.TrimSuffix(unrotatedName(path), ending)); inner != Lines &&
				strings.Contains(advice, "|") {
				advice += " --from " + string(inner)
			}
			return fmt.Errorf("%s: %s files are not read; %s (or name the format with --from)", path, ending, advice)
		}
	}
	return nil
}

// ShellWord spells a path so that a pasted command takes it for one file name.
func ShellWord(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	if strings.Trim(strings.ToLower(path), "abcdefghijklmnopqrstuvwxyz0123456789./_-") == "" {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
