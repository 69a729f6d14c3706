{"Definitions":[
{"Name":"ui","Image":{"FilePath":"ui.png"},"Regions":[
{"Name":"logo","Area":"0, 0, 264, 60","TileSize":"264, 60"},
{"Name":"panel","Area":"190, 116, 16, 16","TileSize":"16, 16"},
{"Name":"hearts","Area":"232, 116, 18, 9","TileSize":"9, 9"},
{"Name":"prompt","Area":"206, 116, 26, 14","TileSize":"13, 14"},
{"Name":"beam","Area":"0, 60, 384, 56","TileSize":"384, 56"},
{"Name":"spark","Area":"250, 116, 7, 7","TileSize":"7, 7"},
{"Name":"leaf","Area":"257, 116, 4, 4","TileSize":"4, 4"},
{"Name":"chip","Area":"261, 116, 2, 2","TileSize":"2, 2"},
{"Name":"keeper","Area":"0, 116, 38, 38","TileSize":"38, 38"},
{"Name":"gran","Area":"38, 116, 38, 38","TileSize":"38, 38"},
{"Name":"fisher","Area":"76, 116, 38, 38","TileSize":"38, 38"},
{"Name":"kid","Area":"114, 116, 38, 38","TileSize":"38, 38"},
{"Name":"hero","Area":"152, 116, 38, 38","TileSize":"38, 38"}
]}
]}
