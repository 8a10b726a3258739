package main

import (
	"fmt"
	"slices"
	"strconv"

	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
	"trackless/engine/ruleset"
	"trackless/engine/worldgen"
	"trackless/store"
)

// dataset defines the contents of a database, and the script's placeholders for it.
type dataset struct {
	name string
	// seed creates the game in one guild.
	seed func(*seeder)
	// extraGuildCount is the number of other guilds, which share storedPartyCount parties.
	extraGuildCount int
	// placeholders holds pairs of a placeholder and its value.
	placeholders []string
}

const (
	storedPartyCount   = 100_000
	totalWatchCount    = 10_000
	lostWatchCount     = 1000
	journalEntryCount  = 50_000
	knownLocationCount = 4000
	blankWorldName     = "Blank world"
)

// listDatasets returns the datasets of the commands workload.
func listDatasets() []dataset { return []dataset{defineSampleDataset(), defineLargeDataset()} }

func (d dataset) String() string { return d.name }

func defineSampleDataset() dataset {
	return dataset{name: "new", seed: seedSampleGame, placeholders: []string{
		"{world}", worldgen.SampleName, "{here}", "1008", "{north}", "1005", "{believed}", "1009", "{near}", "1405",
		"{far}", "1904", "{charted}", "1010", "{empty}", "6040", "{log page}", "2", "{location page}", "2",
	}}
}

func defineLargeDataset() dataset {
	const guildCount = 2000 // Discord requires a second shard from 2,500.
	here := getFinalHex()
	believed := getBelievedHex(here)
	return dataset{name: "large", seed: seedLargeGame, extraGuildCount: guildCount, placeholders: []string{
		"{world}", blankWorldName, "{here}", here.String(), "{north}", hex.Hex{Col: here.Col, Row: here.Row - 3}.String(),
		"{believed}", believed.String(), "{near}", hex.Hex{Col: believed.Col + 4, Row: believed.Row - 3}.String(),
		"{far}", "190.190", "{charted}", "200.200", "{empty}", getEmptyHex().String(),
		"{log page}", "9000", "{location page}", "1300",
	}}
}

// defineMinimalDataset has only a new party, on the part of the large map around getFinalHex.
func defineMinimalDataset() dataset {
	return dataset{name: "minimal", seed: func(s *seeder) { s.createParty("map-excerpt.csv", getFinalHex()) }}
}

// getBelievedHex returns where the large dataset's party believes it is when at actual: at the edge of its chart.
func getBelievedHex(actual hex.Hex) hex.Hex { return hex.Hex{Col: actual.Col - 120, Row: actual.Row} }

func (s *seeder) addMembers() {
	s.runCommand("/party join name:Mira survival:4 trained:proficient nature:3 perception:2 player:player")
	s.runCommand("/party join name:Tobin survival:1 trained:none investigation:5 history:4")
	s.runCommand("/party join name:Osric survival:2 trained:half")
}

// addScriptFixtures adds the location, encounter table and second party that the script names.
func (s *seeder) addScriptFixtures(worldName, locationHex, secondStartHex string) {
	s.runCommand("/location add name:The Old Beacon hex:%s", locationHex)
	s.runCommand("/location tell place:The Old Beacon knowledge:familiar")
	s.runCommand("/encounter import file:table.csv name:Warbands")
	s.channel = "north"
	s.runCommand("/party create name:The Second Company world:%s start:%s seed:2", worldName, secondStartHex)
	s.runCommand("/map reveal hex:%s radius:3", secondStartHex)
	s.channel = mainChannel
}

func seedSampleGame(s *seeder) {
	s.runCommand("/party create name:The Lantern Company seed:1")
	s.addMembers()
	s.addScriptFixtures(worldgen.SampleName, "1207", "1603")
	// Paging through recaps needs two lost periods.
	for range 2 {
		s.runCommand("/gm veer faces:1")
		s.runCommand("/watch advance heading:N")
		s.runCommand("/gm move hex:1008")
	}
}

// createParty starts a party on the map in fileName, with images disabled and a boat so that no terrain blocks it.
func (s *seeder) createParty(fileName string, start hex.Hex) {
	s.runCommand("/party create name:The Lantern Company map:blank start:%s seed:1", start)
	s.runCommand("/map import file:%s", fileName)
	s.runCommand("/rules set pictures:false climate:temperate")
	s.addMembers()
	s.runCommand("/party gear boat:true")
}

// seedLargeGame puts every known location in the west, and leaves the party lost in the east, where no discovery can
// correct its position.
func seedLargeGame(s *seeder) {
	s.createParty("map-500.csv.gz", hex.Hex{Col: 20, Row: 30})
	var locations []model.Location
	s.readParty(func(handle *store.PartyHandle) { locations = handle.Game.LoadMap().Locations })
	if s.err != nil {
		return
	}
	last := locations[len(locations)-1]
	s.runCommand("/location remove name:%s @%s", last.Name, last.Hex) // The map is at model.MaxLocations.
	s.addScriptFixtures(blankWorldName, "250.250", "480.480")
	for _, terrain := range model.ListTerrains() {
		s.runCommand("/encounter import file:table.csv name:Beasts of the %s terrain:%[1]s", terrain)
	}
	s.channel = "north"
	for column := 320; column < maxMapSide; column += 40 {
		s.runCommand("/map reveal hex:%d.450 radius:20", column)
	}
	s.channel = mainChannel
	for index := range 25 {
		s.runCommand("/map reveal hex:%d.%d radius:20", 140+index%5*32, 170+index/5*40)
	}
	western := slices.DeleteFunc(locations, func(location model.Location) bool { return location.Hex.Col >= 300 })
	s.runConcurrently(knownLocationCount, func(s *seeder, index int) {
		level := []playerview.KnowledgeLevel{playerview.Rumour, playerview.Directions}[index%2]
		s.runCommand("/location tell place:%s @%s knowledge:%s", western[index].Name, western[index].Hex, level)
	})
	s.seedTravelHistory()
	s.padJournal()
	s.seedLostPeriod()
	s.runCommand("/rules set pictures:true notice-dc:%d", ruleset.DefaultRules().NoticeDC)
}

// zigzagPath alternates between topRow and bottomRow, and moves columnStep columns east at each turn.
type zigzagPath struct {
	waypoint                      hex.Hex
	topRow, bottomRow, columnStep int
}

func (z *zigzagPath) chooseHeading(from hex.Hex) hex.Direction {
	if layout.GetDistance(from, z.waypoint) <= 1 {
		z.waypoint = hex.Hex{Col: z.waypoint.Col + z.columnStep, Row: z.topRow + z.bottomRow - z.waypoint.Row}
	}
	return layout.GetBearing(from, z.waypoint)
}

// seedTravelHistory rolls navigation in 5 of every 20 watches, which gives hundreds of lost periods.
func (s *seeder) seedTravelHistory() {
	path := zigzagPath{waypoint: hex.Hex{Col: 20, Row: 470}, topRow: 30, bottomRow: 470, columnStep: 18}
	for index := range totalWatchCount - lostWatchCount {
		state := s.loadParty()
		checkOption := "total:30"
		if index%20 >= 15 {
			checkOption = ""
		} else if state.Lost {
			s.runCommand("/gm move hex:%s", state.True)
		}
		s.runCommand("/watch advance heading:%s %s", path.chooseHeading(state.True), checkOption)
	}
}

// padJournal adds entries until lostWatchCount more would make journalEntryCount.
func (s *seeder) padJournal() {
	var entryCount int
	s.readParty(func(handle *store.PartyHandle) { entryCount = len(handle.ListJournal(0, -1)) })
	s.runConcurrently(journalEntryCount-lostWatchCount-entryCount, func(s *seeder, index int) {
		s.runCommand("/party role role:%s who:%s", model.Navigator, []string{"Mira", "Tobin", "Osric"}[index%3])
	})
	s.runCommand("/party role role:%s who:Mira", model.Navigator)
}

// seedLostPeriod runs lostWatchCount watches over uncharted hexes, and ends near getFinalHex with the party still lost.
func (s *seeder) seedLostPeriod() {
	const returnWatchCount = 100
	final := getFinalHex()
	path := zigzagPath{waypoint: hex.Hex{Col: 368, Row: 280}, topRow: 220, bottomRow: 280, columnStep: 4}
	start := hex.Hex{Col: path.waypoint.Col, Row: path.topRow}
	s.runCommand("/gm move hex:%s", start)
	s.runCommand("/rules set notice-dc:40")
	s.runCommand("/gm move hex:%s believed:%s", start, getBelievedHex(start))
	lostPeriodCount := s.loadParty().LostPeriodCount
	for remaining := lostWatchCount; remaining > 0; remaining-- {
		if remaining == returnWatchCount {
			top := hex.Hex{Col: final.Col, Row: final.Row - 3}
			path = zigzagPath{waypoint: top, topRow: top.Row, bottomRow: final.Row + 3}
		}
		s.runCommand("/watch advance heading:%s total:30", path.chooseHeading(s.loadParty().True))
	}
	state := s.loadParty()
	isStillLost := state.Lost && state.LostPeriodCount == lostPeriodCount
	if s.err == nil && (!isStillLost || state.Watch != totalWatchCount || layout.GetDistance(state.True, final) > 4) {
		s.err = fmt.Errorf("expected a lost party near %v at watch %d, found %+v", final, totalWatchCount, state)
	}
}

// seedExtraGuilds divides storedPartyCount parties of one member among guildIDs.
func (s *seeder) seedExtraGuilds(guildIDs []string) {
	const partiesPerWorld = 10
	s.runConcurrently(len(guildIDs), func(s *seeder, guildIndex int) {
		s.guild = guildIDs[guildIndex]
		for index := range storedPartyCount / len(guildIDs) {
			s.channel = s.guild + strconv.Itoa(index)
			// Each world has its own GM, so that blankWorldName is unambiguous.
			s.idsByName = map[string]string{gmUser: s.guild + strconv.Itoa(index/partiesPerWorld)}
			if index%partiesPerWorld == 0 {
				s.runCommand("/party create map:blank")
				s.runCommand("/rules set pictures:false")
			} else {
				s.runCommand("/party create world:%s", blankWorldName)
			}
			s.runCommand("/party join name:Mira survival:3 trained:proficient")
		}
	})
}
