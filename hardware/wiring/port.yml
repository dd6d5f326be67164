# One reader's port. Every reader has its own, so that no two cables share a signal but RST.
connectors:
  SELECT: {<<: *rail, type: "this port's own pin"}
  SCK: *rail
  MOSI: *rail
  MISO: *rail
  3V3: *rail
  GND: *rail
  RST: *rail
  U2:
    <<: *thing
    type: 74HC125, DIP-14
    pins: [1, 12, 11, 5, 6, 9, 8, 3, 2, 14, 7, 4, 10, 13]
    pinlabels: [1OE, 4A, 4Y, 2A, 2Y, 3A, 3Y, 1Y, 1A, VCC, GND, 2OE, 3OE, 4OE]
    notes: "From above, notch up:\n1 to 7 down the left,\n8 to 14 up the right."
  J1:
    <<: *thing
    type: pin header
    pinlabels: [SELECT, SCK, MOSI, MISO, unused, GND, RST, 3V3]

cables:
  signals: {<<: *wires, colors: [VT, VT, YE, GN]}
  supply: {<<: *wires, colors: [RD, BK, BK, BK, BK]}
  answer: {<<: *wires, colors: [BU]}
  through: {<<: *wires, colors: [BK, BN, RD]}
  R2: {<<: *part, type: 10 kΩ}
  R3: {<<: *part, type: 470 Ω}
  R4: {<<: *part, type: 10 kΩ}
  R5: {<<: *part, type: 68 Ω}
  R6: {<<: *part, type: 68 Ω}
  R7: {<<: *part, type: 68 Ω}
  C3: {<<: *part, type: 100 nF}

connections:
  - [[SELECT, SELECT, SCK, MOSI], signals: [1-4], U2: [1, 12, 5, 9]]
  - [SELECT, R2: 1, U2: 14]
  - [MISO, R3: 1, U2: 3]
  - [GND, R4: 1, U2: 2]
  - [GND, C3: 1, U2: 14]
  - [[3V3, GND, GND, GND, GND], supply: [1-5], U2: [14, 7, 4, 10, 13]]
  - [U2: 11, R5: 1, J1: 1]
  - [U2: 6, R6: 1, J1: 2]
  - [U2: 8, R7: 1, J1: 3]
  - [U2: 2, answer: 1, J1: 4]
  - [[GND, RST, 3V3], through: [1-3], J1: [6, 7, 8]]
