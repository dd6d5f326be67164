# Every wire that leaves the Pi. Four seats; for fewer, leave out the last.
connectors:
  Pi:
    <<: *thing
    type: 40-pin header
    pins: [2, 25, 23, 19, 21, 22, 7, 29, 31, 32, 33, 36, 11,
           35, 38, 40, 37, 15, 16, 18, 13, 12, 1, 9, 3, 5]
    pinlabels: [5V, GND, GPIO11, GPIO10, GPIO9, GPIO25,
                GPIO4, GPIO5, GPIO6, GPIO12, GPIO13, GPIO16, GPIO17,
                GPIO19, GPIO20, GPIO21, GPIO26, GPIO22, GPIO23, GPIO24, GPIO27,
                GPIO18, 3V3, GND, GPIO2, GPIO3]
    notes: "Pin 1 has the square pad.\nOdd pins are the inner row."
  Rails:
    <<: *thing
    pins: [5V, GND, SCK, MOSI, MISO, RST]
  Select:
    <<: *thing
    type: SELECT of each port
    pins: [centre1, centre2, centre3, seat1, seat2, seat3, seat4]
  Button:
    <<: *thing
    type: R8 of each seat
    pins: [seat1, seat2, seat3, seat4]
  LED:
    <<: *thing
    type: R9 of each seat
    pins: [seat1, seat2, seat3, seat4]
  Buzzer:
    <<: *thing
    pins: [R10]
  OLED:
    <<: *thing
    type: 30 cm of wire at most
    pins: [VCC, GND, SDA, SCL]
    notes: "Go by its labels:\nthe order varies."

cables:
  rails: {<<: *wires, colors: [OG, BK, YE, GN, BU, BN]}
  selects: {<<: *wires, colors: [VT], wirecount: 7}
  buttons: {<<: *wires, colors: [GY], wirecount: 4}
  leds: {<<: *wires, colors: [PK], wirecount: 4}
  buzzer: {<<: *wires, colors: [TQ]}
  oled: {<<: *wires, colors: [RD, BK, BU, YE]}

connections:
  - [Pi: [2, 25, 23, 19, 21, 22], rails: [1-6], Rails: [5V, GND, SCK, MOSI, MISO, RST]]
  - - Pi: [7, 29, 31, 32, 33, 36, 11]
    - selects: [1-7]
    - Select: [centre1, centre2, centre3, seat1, seat2, seat3, seat4]
  - [Pi: [35, 38, 40, 37], buttons: [1-4], Button: [seat1, seat2, seat3, seat4]]
  - [Pi: [15, 16, 18, 13], leds: [1-4], LED: [seat1, seat2, seat3, seat4]]
  - [Pi: 12, buzzer: 1, Buzzer: R10]
  - [Pi: [1, 9, 3, 5], oled: [1-4], OLED: [VCC, GND, SDA, SCL]]
