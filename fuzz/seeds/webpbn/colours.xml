<?xml version="1.0"?>
<!DOCTYPE pbn SYSTEM "pbn-0.3.dtd">
<puzzleset><puzzle type="grid" defaultcolor="black"><title>Caf&eacute;</title>
<color name="red" char="r">f00</color>
<clues type="rows"><line><count>1</count><count color="red">1</count></line><line><count color="red">0</count></line></clues>
<clues type="columns"><line><count>1</count></line><line><count color="red">2</count></line></clues>
</puzzle></puzzleset>
