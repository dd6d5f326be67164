# The buzzer, switched by a transistor.
connectors:
  Rails:
    <<: *thing
    pins: [BUZZER, GND, 5V]
  Q1:
    <<: *thing
    type: BC337, NPN
    pins: [B, E, C]
    pinlabels: [base, emitter, collector]
    notes: "Flat side towards you, legs down:\nC, B, E from the left."
  BZ1:
    <<: *thing
    type: active buzzer, 5 V
    pins: [minus, plus]

cables:
  R10: {<<: *part, type: 1 kΩ}
  R11: {<<: *part, type: 10 kΩ}
  D2: {<<: *part, type: 1N4148, notes: "ring to the right"}
  ground: {<<: *wires, colors: [BK]}
  switched: {<<: *wires, colors: [GY]}
  supply: {<<: *wires, colors: [OG]}

connections:
  - [Rails: BUZZER, R10: 1, Q1: B]
  - [Rails: GND, R11: 1, Q1: B]
  - [Rails: GND, ground: 1, Q1: E]
  - [Q1: C, switched: 1, BZ1: minus]
  - [Q1: C, D2: 1, BZ1: plus]
  - [Rails: 5V, supply: 1, BZ1: plus]
