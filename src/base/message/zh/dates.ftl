### Dates, and the labels of a calendar.
