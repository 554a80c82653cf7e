<puzzleset><puzzle><solution type="goal"><image>
|X.|
|XX|
</image></solution></puzzle></puzzleset>
