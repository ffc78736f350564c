Harrowmere suffered its worst flood in decades when its levee failed.
Repairs had been postponed despite warnings.
About 4,000 people were displaced and tap water became unsafe.
An insurer estimated $90 million in damage.
