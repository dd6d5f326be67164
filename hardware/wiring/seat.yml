# One seat's button and LED.
connectors:
  Seat:
    <<: *thing
    type: its two pins, and ground
    pins: [BUTTON, GND, LED]
  J2:
    <<: *thing
    type: pin header
    pinlabels: [BUTTON, GND, LED]
  S1:
    <<: *thing
    type: push button, normally open
    pincount: 2
    notes: "Four legs? Take two\ndiagonally opposite."
  D1:
    <<: *thing
    type: LED, red or yellow
    pins: [K, A]
    pinlabels: [short leg, long leg]

cables:
  R8: {<<: *part, type: 470 Ω}
  ground: {<<: *wires, colors: [BK]}
  R9: {<<: *part, type: 470 Ω}
  Cable:
    type: a second network cable
    show_wirecount: false
    colors: [OG, WHOG, WHGN, GN]

connections:
  - [Seat: BUTTON, R8: 1, J2: 1]
  - [Seat: GND, ground: 1, J2: 2]
  - [Seat: LED, R9: 1, J2: 3]
  - [J2: [1, 2], Cable: [1, 2], S1: [1, 2]]
  - [J2: [2, 3], Cable: [3, 4], D1: [K, A]]
