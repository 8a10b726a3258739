package mapfile

import (
	"regexp"
	"strings"

	"trackless/engine/model"
)

const jpegSignature = "\xff\xd8\xff"

var (
	// imageSignaturePattern matches the first bytes of an image or PDF, after invalid UTF-8 is removed.
	imageSignaturePattern = regexp.MustCompile(
		`(?s)^(PNG\r\n|GIF8[79]a|RIFF.{0,4}WEBP|%PDF-|II\*\x00|MM\x00\*|BM.{0,4}\x00{4}|\x00\x00\x00.ftyp|8BPS)`)
	campaignPrefixPattern = regexp.MustCompile(`^\{\s*"format"\s*:\s*"trackless-campaign`)
	jsonPrefixPattern     = regexp.MustCompile(`^(\{\s*["}]|\[\s*\{)`)
)

func isImage(data []byte) bool {
	prefix := string(data[:min(len(data), 16)])
	return strings.HasPrefix(prefix, jpegSignature) || imageSignaturePattern.MatchString(strings.ToValidUTF8(prefix, ""))
}

// rejectUnsupportedFormat returns a specific error if prefix is the start of a known but unsupported format.
func rejectUnsupportedFormat(prefix string) error {
	firstLine, _, _ := strings.Cut(prefix, "\n")
	isJSON := jsonPrefixPattern.MatchString(prefix)
	switch {
	case prefix == "":
		return model.ErrEmptyMapFile
	case campaignPrefixPattern.MatchString(prefix):
		return model.ErrCampaignFileAsMap
	case strings.Contains(firstLine, ",id:") && strings.Contains(firstLine, "Hexographer"):
		return model.ErrHexographerFile
	case isJSON && (strings.Contains(prefix, `"infoLayer"`) || strings.Contains(prefix, `"source":"HK-`)):
		return model.ErrHexKitFile
	case isJSON:
		return model.ErrJSONMapFile
	case strings.HasPrefix(prefix, "<") && strings.Contains(prefix, "tiledversion="):
		return model.ErrTiledFile
	}
	return nil
}
