campaign: Thursday group
party:
  - name: Éowyn
    level: 4
    race: elf
    abilities: {str: 0, dex: 3}
    hp: 22
    ac: 14
    skills:
      stealth: 3
      spot: 2
    purse: {gp: 1250}
    notes: Owes Björn 5, and "a favour"
  - name: Björn
    level: 3
    race: dwarf
    abilities: {str: 2, dex: -1}
    hp: 31
    ac: 16
    skills:
      spot: 1
    purse: {gp: 40}
  - name: Zoë
    level: 2
    race: human
    abilities: {str: -1, dex: 1}
    hp: 12
    ac: 11
    skills:
      stealth: 1
    purse: {gp: 7}
    notes: Afraid of boats
