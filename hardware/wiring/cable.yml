# From a port to its reader. SCK and MOSI are each twisted with a ground.
connectors:
  J1:
    <<: *thing
    type: socket strip, on the port
    pinlabels: [SELECT, SCK, MOSI, MISO, unused, GND, RST, 3V3]
    notes: "Mark pin 1: it also\nfits the wrong way round."
  RC522:
    <<: *thing
    type: soldered on
    pinlabels: [SDA, SCK, MOSI, MISO, IRQ, GND, RST, 3.3V]
    notes: "Go by the labels on your board.\nSDA may be called NSS."

cables:
  Cable:
    type: stranded network cable, 1 m at most
    show_wirecount: false
    colors: [BN, OG, GN, BU, WHOG, WHGN, WHBN, WHBU]

connections:
  - [J1: [1, 2, 3, 4, 6, 6, 7, 8], Cable: [1-8], RC522: [1, 2, 3, 4, 6, 6, 7, 8]]
