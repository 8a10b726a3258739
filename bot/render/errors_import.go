package render

import (
	"trackless/engine/model"
)

// importErrorFormats maps the error codes of file imports to their message formats.
var importErrorFormats = map[model.ErrorCode]string{
	model.ErrParserLimit: "" +
		"Reading that file takes more memory or time than Trackless allows, so nothing was imported. Remove what " +
		"the game does not need, or save it as CSV or plain text.",
	model.ErrImportRouteLimit: "" +
		"That map's roads and rivers run for more than 1,000,000 hexes. Look for a line with a point far off the " +
		"map.",
	model.ErrImportHexOutOfRange: "" +
		"Hex %s is too far out: columns and rows go up to 999,999 either way. Renumber it.",
	model.ErrImportHexLimit: "" +
		"That map has more than 250,000 hexes, the most for one world. Crop it to a region.",
	model.ErrImportLocationLimit: "" +
		"That map has more than 20,000 places, the most for one world. Every hex with a name, a symbol or notes " +
		"is one; remove some.",
	model.ErrEmptyMapFile: "" +
		"That file is empty. Send a Worldographer `.wxx` file, Text Mapper text, or a hex key as CSV, TSV or " +
		"XLSX.",
	model.ErrCampaignFileAsMap: "" +
		"That is a whole Trackless campaign, not a map. Bring it in with `/campaign import`.",
	model.ErrHexographerFile: "" +
		"That is a Hexographer file. Open it in Worldographer, which can import it, and send the `.wxx` that it " +
		"saves.",
	model.ErrHexKitFile: "" +
		"That is a Hex Kit map, which holds art tiles and no terrain. List its hexes in a spreadsheet headed " +
		"`Hex` and `Terrain` and send that, or draw it with `/map paint`.",
	model.ErrJSONMapFile: "" +
		"That is a JSON file, as Hex Kit, HexFriend and Azgaar's generator save, and Trackless cannot read those." +
		" Send a Worldographer `.wxx` file, Text Mapper text, or a hex key as CSV, TSV or XLSX.",
	model.ErrTiledFile: "" +
		"That is a Tiled map, which holds art tiles and no terrain. List its hexes in a spreadsheet headed `Hex` " +
		"and `Terrain` and send that, or draw it with `/map paint`.",
	model.ErrImageFile: "" +
		"That is a picture or a PDF, and Trackless cannot read terrain from one. Send the file that it was made " +
		"from. If there is none, list its hexes in a spreadsheet headed `Hex` and `Terrain`, or draw it with " +
		"`/map paint`.",
	model.ErrSquareGrid: "" +
		"That map is on a square grid, and travel needs hexes. Send the overland hex map.",
	model.ErrNoHexesInFile: "" +
		"There are no hexes in that file. Send a Worldographer `.wxx` file, Text Mapper text, or a hex key as " +
		"CSV, TSV or XLSX. A key needs a `Hex` column of numbers such as 0304, or `Column` and `Row` columns.",
	model.ErrKeyHasNoContent: "" +
		"That key has hex numbers but no terrain and no places. Head its columns `Hex`, `Terrain`, `Name` and " +
		"`Notes`.",
	model.ErrCubeCoordinates: "" +
		"That key has cube coordinates (q, r and s). Give each hex's `Column` and `Row` as the map prints them.",
	model.ErrKeyColumnLimit: "" +
		"Row %d has more than %d columns. Delete those not needed.",
	model.ErrKeyHexesUnreadable: "" +
		"Most rows of that key have no hex number that Trackless can read, starting at row %d. Format that column" +
		" as text and write hexes as 0304, or use `Column` and `Row` columns.",
	model.ErrInvalidKeyCell: "Row %d has “%s” under %s. Write %s there.",
	model.ErrHexLostTrailingZero: "" +
		"Row %d has hex %s, which could end in 1 or in 10: a spreadsheet drops the last nought. Format that " +
		"column as text and write hexes as 0304, or use `Column` and `Row` columns.",
	model.ErrHexIsDate: "" +
		"Row %d has a date, %s, where its hex number should be. Format that column as text and write hexes as " +
		"0304, or use `Column` and `Row` columns.",
	model.ErrAmbiguousHex: "" +
		"Row %d has hex %s, and Trackless cannot tell its column from its row. Format that column as text and " +
		"write hexes as 0304, or use `Column` and `Row` columns.",
	model.ErrMapFileTooLarge: "" +
		"That file is over %d MiB, the most for a map. Crop the map, or remove its embedded pictures.",
	model.ErrCorruptGzip: "" +
		"That file is damaged or cut short, and will not unpack. Save it again and send the new copy.",
	model.ErrDecompressedMapTooLarge: "" +
		"That file unpacks to more than %d MiB, the most for a map. Crop the map, or shorten its notes.",
	model.ErrBinaryMapFile: "" +
		"That file is neither a map that Trackless knows nor plain text: it has zero bytes in it. Send a " +
		"Worldographer `.wxx` file, Text Mapper text, or a hex key as CSV, TSV or XLSX.",
	model.ErrTextMapperLineCount: "" +
		"That file has more than 1,048,576 lines. Crop the map to a region.",
	model.ErrTextMapperLineLength: "" +
		"Line %d is longer than %d KiB. Split it into several.",
	model.ErrTravellerMap: "" +
		"That is a Traveller star map, which has no terrain to cross. Send an overland map.",
	model.ErrTextMapperInclude: "" +
		"That file has no hexes of its own, and Trackless never opens an `include`. Paste in the hexes from %s, " +
		"or send that file.",
	model.ErrProseKey: "" +
		"That file has prose after hex %s (“%s”), and Trackless cannot tell which words are secret. Put it in a " +
		"spreadsheet headed `Hex`, `Terrain`, `Name` and `Notes`. In Text Mapper text, put a name in quotation " +
		"marks and a comment after `#`.",
	model.ErrWorldographerTagLimit: "" +
		"That map has more than 1,000,000 symbols, points and tags. Remove some decoration.",
	model.ErrBattleMap: "" +
		"That is a Worldographer battle map, not an overland one. Send the world or kingdom map.",
	model.ErrSettlementMap: "" +
		"That is a Worldographer settlement map, not an overland one. Send the world or kingdom map.",
	model.ErrCorruptWorldographerFile: "" +
		"That Worldographer file is damaged or cut short. Open it in Worldographer, save it again and send the " +
		"new copy.",
	model.ErrTableEntryLimit: "" +
		"%s has more than %d entries. Split it into smaller tables.",
	model.ErrInvalidFoundryJSON: "" +
		"That JSON is damaged, or is not a Foundry RollTable (%s). In Foundry, right-click the table and choose " +
		"Export Data.",
	model.ErrNotARollTable: "" +
		"That JSON has no `results`, so it is not a Foundry RollTable. In Foundry, right-click the table and " +
		"choose Export Data.",
	model.ErrTableRowLimit: "" +
		"%s has more than %d rows. Split it into smaller files.",
	model.ErrTableColumnLimit: "" +
		"%s has more than %d columns. Delete those not needed.",
	model.ErrRollIsDate: "" +
		"Row %d of %s has %s for its roll: a spreadsheet has made the range a date. Format that column as text " +
		"and type the range again.",
	model.ErrDieTooLarge: "" +
		"The rolls of %s need a die of more than %d sides. Use smaller numbers, or weights.",
	model.ErrTableFileTooLarge: "" +
		"That file is over 1 MiB. Split it into smaller files.",
	model.ErrNoEncountersInFile: "" +
		"There are no encounters in that file. %sWrite one on each line, or rows such as `1-2,2d4 wolves`.",
	model.ErrTableWorkbookTooLarge: "" +
		"That workbook holds over 1 MiB of text. Split it into smaller files.",
	model.ErrTableCountLimit: "" +
		"That file holds more than %d tables. Split it into smaller files.",
	model.ErrUnclosedQuote: "" +
		"Row %d has a quotation mark that is never closed. Close it or remove it.",
	model.ErrRowTooLong: "" +
		"Row %d is longer than %d KiB. Shorten it, or split it into several.",
	model.ErrSheetTooLarge: "" +
		"That table is too large: the most is 1,048,576 rows and 8,000,000 cells. Delete the rows and columns not" +
		" needed.",
	model.ErrNotText: "" +
		"That file is not text that Trackless can read. Save it as UTF-8 text, CSV or XLSX.",
	model.ErrLegacyWorkbook: "" +
		"That is an old Office file, or one with a password. Save it as XLSX with no password, or as CSV.",
	model.ErrWorkbookTooLarge: "" +
		"That workbook unpacks to more than %d MiB. Save the one sheet as CSV.",
	model.ErrNotAWorkbook: "" +
		"That is a zip archive, an OpenDocument file or a damaged workbook. Send the file itself, or save the " +
		"sheet as XLSX or CSV.",
	model.ErrCorruptCampaign: "" +
		"That campaign file is damaged (%v), so nothing was imported. Make a fresh one with `/campaign export`.",
	model.ErrCampaignTooLarge: "" +
		"A campaign file holds up to %d MiB and %d rows, and this campaign has more. Whoever runs the bot can " +
		"copy everything with `trackless backup`.",
	model.ErrNotACampaignFile: "" +
		"That is not a file from `/campaign export`. For a map, use `/map import`.",
	model.ErrNewerCampaignFile: "" +
		"That file is from a newer Trackless (format %d; this one reads up to %d), so nothing was imported. Ask " +
		"whoever runs the bot to upgrade it.",
}
