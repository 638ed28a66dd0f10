"""A small invented league, whose table can be worked out by hand."""

HEADER = "Date,HomeTeam,AwayTeam,FTHG,FTAG,HS,AS,HST,AST,HF,AF,HC,AC,HY,AY,HR,AR"
ROWS = [
    "2023-08-05,Aldwick,Brémont,3,0,18,6,8,1,9,14,7,2,1,3,0,0",
    "2023-08-05,Corve,Dunholt,1,1,11,10,4,3,12,13,5,4,2,2,0,0",
    "2023-08-13,Brémont,Corve,2,1,12,12,5,4,15,11,4,5,3,1,0,1",
    "2023-08-13,Dunholt,Aldwick,0,4,5,20,1,9,14,8,2,8,2,0,0,0",
    "2023-08-21,Aldwick,Corve,2,0,17,7,7,2,10,12,6,3,1,2,0,0",
    "2023-08-21,Brémont,Dunholt,1,0,13,9,4,2,16,13,6,4,4,2,0,0",
]
RESULTS = "\n".join([HEADER, *ROWS, ""])
POINTS = {"Aldwick": 9, "Brémont": 6, "Corve": 1, "Dunholt": 1}
