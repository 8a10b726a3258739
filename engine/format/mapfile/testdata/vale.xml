<?xml version='1.1' encoding='utf-16'?>
<map type="WORLD" release="2025" lastViewLevel="KINGDOM" hexOrientation="COLUMNS" mapProjection="FLAT">
<gridandnumbering numberFirstCol="0" numberFirstRow="0" numberOrder="COL_ROW"/>
<terrainmap>Classic/Hills Forest Mixed	2	Classic/Flat Farmland	0	Blank	1	Classic/Underdark Open	3	Mine/SECRET Spire	4</terrainmap>
<maplayer name="Features" isVisible="true"/>
<maplayer name="Plots" isVisible="false"/>
<tiles viewLevel="KINGDOM" tilesWide="3" tilesHigh="3">
<tilerow>
0	1	0	0	0	Z
2	1	0	0	0	1	2	3	4	5	6
1	1	0	0	0	Z
</tilerow>
<tilerow>
0	1	0	0	0	Z
3	1	0	0	0	Z	0.1,0.2,0.3,1.0
1	1	0	0	0	Z
</tilerow>
<tilerow>
0	1	1	0	0	Z
2	1	0	1	0	Z
4	1	0	1	0	Z
</tilerow>
</tiles>
<features>
<feature type="Classic/Settlement Town" uuid="a" mapLayer="Features" isGMOnly="false"><location viewLevel="KINGDOM" x="150.0" y="150.0"/><label isGMOnly="false"><location viewLevel="KINGDOM" x="600.0" y="750.0"/>Harrow&#10;Cross&#1;</label></feature>
<feature type="Classic/Settlement Village" uuid="b" mapLayer="Features" isGMOnly="false"><location viewLevel="KINGDOM" x="600.0" y="150.0"/><label isGMOnly="true">SECRET cultists</label></feature>
<feature type="Classic/Military Fort" uuid="c" mapLayer="Features" isGMOnly="true"><location viewLevel="KINGDOM" x="150.0" y="450.0"/><label>Thornhold</label></feature>
<feature type="Classic/Military Castle" uuid="d" mapLayer="Plots" isGMOnly="false"><location viewLevel="KINGDOM" x="375.0" y="600.0"/></feature>
<feature type="Classic/Settlement City" uuid="e" mapLayer="Features" isGMOnly="false"><location viewLevel="KINGDOM" x="600.0" y="450.0"/></feature>
<feature type="Classic Water/Classic Coasts 1 Edge" uuid="f"><location viewLevel="KINGDOM" x="150.0" y="750.0"/></feature>
<feature type="Classic/Resource Mines" uuid="g"><location viewLevel="KINGDOM" x="9000.0" y="750.0"/></feature>
</features>
<extraTerrain><mapLayer name="Features">
<terrainAndLocation name="Classic/Flat Marsh" gmOnly="false" location="0.0,600.0"/>
<terrainAndLocation name="Classic/Mountain Volcano" gmOnly="true" location="225.0,150.0"/>
</mapLayer></extraTerrain>
<labels>
<label style="Nation"><location viewLevel="KINGDOM" x="375.0" y="300.0"/>The Vale</label>
<label style="Village"><location viewLevel="KINGDOM" x="150.0" y="750.0"/>Eelby</label>
<label style="City" isGMOnly="true"><location viewLevel="KINGDOM" x="375.0" y="900.0"/>SECRET ambush</label>
</labels>
<shapes>
<shape type="Path" tags="Stone Road"><p type="m" x="150.0" y = "150.0"/><p x="375.0" y = "300.0"/><p x="600.0" y = "150.0"/></shape>
<shape type="Path" tags="river"><p type="m" x="150.0" y="450.0"/><p type="c" x="150.0" y="1100.0" cx1="190.0" cy1="600.0" cx2="110.0" cy2="900.0"/></shape>
<shape type="Path" tags="trail" isGMOnly="true"><p x="150.0" y="150.0"/><p x="150.0" y="450.0"/></shape>
<shape type="Path" tags="trail" mapLayer="Plots"><p x="600.0" y="150.0"/><p x="600.0" y="450.0"/></shape>
<shape type="Path" tags="border"><p x="375.0" y="300.0"/><p x="375.0" y="900.0"/></shape>
</shapes>
<notes>
<note key="KINGDOM,150.0,150.0" parent="a" title="SECRET"><notetext><![CDATA[<style>p{}</style><p>The reeve &amp; his <b>wife</b> lie.</p><table><tr><td>1</td><td>Spy</td></tr></table>]]></notetext></note>
</notes>
</map>
