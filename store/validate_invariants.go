package store

// invariant is a SQL condition across columns or tables that holds for every row of table.
type invariant struct{ table, violation, condition string }

func listInvariants() []invariant {
	return []invariant{
		{"world", "hexes is not the number of tiles", "hexes = (SELECT count(*) FROM tile WHERE map = world.map)"},
		{"world", "places is not the number of places", "places = (SELECT count(*) FROM place WHERE map = world.map)"},
		{"world", "last_place is below the id of a place",
			"last_place >= (SELECT coalesce(max(n), 0) FROM place WHERE map = world.map)"},
		{"world", "shared is false with several parties",
			"shared OR (SELECT count(*) FROM party WHERE party.world = world.id) = 1"},
		{"place", "range does not fit visibility", "(visibility = 'landmark') = (range > 0)"},

		{"party", "a party that is not lost is displaced or veers",
			"lost OR col = believed_col AND row = believed_row AND veer = 0 AND drift = 0 AND frame = '000000'"},
		{"party", "a party that is not lost doubts or backtracks",
			"lost OR NOT doubt AND NOT backtracking AND top = 0"},
		{"party", "the party is off the map", `(SELECT beyond <> 'edge' OR hexes = 0 OR EXISTS (
			SELECT 1 FROM tile WHERE map = world.map AND col = party.col AND row = party.row)
			FROM world WHERE id = party.world)`},
		{"party", "the course has no heading", "course <> 'heading' OR heading <> ''"},
		{"party", "the course has no route", "course <> 'follow' OR route <> ''"},
		{"party", "the destination is not aimed at, or taken is past the end of way",
			"course <> 'destination' OR aimed AND taken <= length(way)"},
		// Following tracks counts the present watch before it has passed.
		{"party", "marched is above watch", "marched <= watch + 1"},
		{"party", "rations are held but not counted", "counted OR rations = 0"},
		{"party", "legs does not number the rows of leg",
			"(legs, legs) = (SELECT count(*), coalesce(max(n), 0) FROM leg WHERE leg.party = party.id)"},
		{"party", "top is above legs", "top <= legs"},
		{"party", "spells does not number the rows of spell",
			"(spells, spells) = (SELECT count(*), coalesce(max(n), 0) FROM spell WHERE spell.party = party.id)"},
		{"party", "lost does not match the last row of spell",
			"lost = EXISTS (SELECT 1 FROM spell WHERE spell.party = party.id AND n = spells AND NOT is_over)"},

		{"member", "two characters have the same name or player", `NOT EXISTS (SELECT 1 FROM member AS other
			WHERE other.party = member.party AND other.n < member.n
			AND (other.name = member.name OR other.player = member.player AND member.player <> ''))`},
		{"member", "two characters have the same role", `NOT EXISTS (SELECT 1
			FROM member AS other, json_each('["navigator", "bearings", "lookout", "forager"]') AS role
			WHERE other.party = member.party AND other.n < member.n
			AND instr(other.roles, role.value) AND instr(member.roles, role.value))`},

		{"chart", "an entry outside the lost layer is displaced",
			"layer = 'lost' OR col = true_col AND row = true_row"},
		{"chart", "a party that is not lost has entries that were drawn while lost",
			"layer = 'sure' OR (SELECT lost FROM party WHERE id = chart.party)"},
		{"known", "a rumour has knowledge that needs a charted place",
			"charted OR NOT (astray OR directions OR familiar OR divined OR found)"},
		{"known", "a charted place has no kind", "NOT charted OR kind <> ''"},
		{"known", "n is above the world's last_place",
			"n <= (SELECT last_place FROM party JOIN world ON world.id = party.world WHERE party.id = known.party)"},

		{"chart", "revealed is set outside the sure layer", "layer = 'sure' OR NOT revealed"},
		{"day_record", "marched is above the party's watch",
			"marched <= (SELECT watch + 1 FROM party WHERE id = day_record.party)"},
		{"leg", "below is not an earlier leg", "below < n"},
		{"spell", "its legs, watches or is_over do not fit the party", `(SELECT watches <= watch AND iif(is_over,
			first_leg <= last_leg AND last_leg <= legs, n = spells AND last_leg = 0 AND first_leg <= legs + 1)
			FROM party WHERE id = spell.party)`},
	}
}
