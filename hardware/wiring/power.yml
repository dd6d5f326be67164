# The readers' 3.3 V supply. One on the Pi's board, and one on a hub's.
connectors:
  Rails in:
    <<: *thing
    type: from the Pi or the Pico
    pins: [5V, GND, RST]
  U1:
    <<: *thing
    type: LD1117V33, TO-220
    pins: [3, 2, 1]
    pinlabels: [IN, OUT, GND]
    notes: "Lettering towards you, legs down:\n1, 2, 3 from the left.\nThe tab is OUT. Not a 7805's order!"
  Rails out:
    <<: *thing
    type: to every port
    pins: [3V3, GND, RST]
    notes: "Never join this 3V3 to the\nPi's or the Pico's own 3.3 V pin."

cables:
  in: {<<: *wires, colors: [OG, BK]}
  out: {<<: *wires, colors: [RD, BK]}
  reset: {<<: *wires, colors: [BN]}
  C1: {<<: *part, type: 22 µF, notes: "minus left, plus right"}
  C2: {<<: *part, type: 22 µF, notes: "plus left, minus right"}
  R1: {<<: *part, type: 10 kΩ}

connections:
  - [Rails in: [5V, GND], in: [1, 2], U1: [3, 1]]
  - [Rails in: GND, C1: 1, U1: 3]
  - [U1: [2, 1], out: [1, 2], Rails out: [3V3, GND]]
  - [U1: 2, C2: 1, Rails out: GND]
  - [U1: 2, R1: 1, Rails out: RST]
  - [Rails in: RST, reset: 1, Rails out: RST]
