# Every wire that leaves a hub's Pico, for seats 5 to 8.
connectors:
  Pico:
    <<: *thing
    type: USB to the Pi
    pins: [40, 8, 4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 17, 24, 25, 26, 27]
    pinlabels: [VBUS, GND, GP2, GP3, GP4, GP5, GP6, GP7, GP8, GP9,
                GP10, GP11, GP12, GP13, GP18, GP19, GP20, GP21]
    notes: "From above, USB up:\n1 to 20 down the left,\n21 to 40 up the right."
  Rails:
    <<: *thing
    type: the hub's own
    pins: [5V, GND, SCK, MOSI, MISO, RST]
  Select:
    <<: *thing
    type: SELECT of each port
    pins: [seat5, seat6, seat7, seat8]
  Button:
    <<: *thing
    type: R8 of each seat
    pins: [seat5, seat6, seat7, seat8]
  LED:
    <<: *thing
    type: R9 of each seat
    pins: [seat5, seat6, seat7, seat8]

cables:
  rails: {<<: *wires, colors: [OG, BK, YE, GN, BU, BN]}
  selects: {<<: *wires, colors: [VT], wirecount: 4}
  buttons: {<<: *wires, colors: [GY], wirecount: 4}
  leds: {<<: *wires, colors: [PK], wirecount: 4}

connections:
  - [Pico: [40, 8, 4, 5, 6, 7], rails: [1-6], Rails: [5V, GND, SCK, MOSI, MISO, RST]]
  - [Pico: [9, 10, 11, 12], selects: [1-4], Select: [seat5, seat6, seat7, seat8]]
  - [Pico: [14, 15, 16, 17], buttons: [1-4], Button: [seat5, seat6, seat7, seat8]]
  - [Pico: [24, 25, 26, 27], leds: [1-4], LED: [seat5, seat6, seat7, seat8]]
