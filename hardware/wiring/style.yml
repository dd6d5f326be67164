# Put in front of every diagram by hardware/render.py.
options:
  fontname: Helvetica
  color_mode: full
  bgcolor_connector: "#eef3fa"
tweak:
  override:
    graph: {ranksep: "1.7", nodesep: "0.2", pad: "0.2"}
templates:
  - &thing {show_pincount: false}
  - &rail {style: simple, show_name: true, type: rail}
  - &wires {category: bundle, show_name: false, show_wirecount: false}
  # WireViz knows no resistors: a part with two legs is drawn as a wire in a yellow box.
  - &part {category: bundle, show_wirecount: false, wirecount: 1, bgcolor: "#ffeeb0"}
