# Reads a device tree from tree_properties. For the working nodes that are compatible with `device`,
# and for every node that they lie in or take a clock, pin, supply, interrupt or the like from, prints
# a line of its compatible names. Fails if there is no such node.

function need(node,    parent, names, i) {
    if (node == "" || node in seen || value[node, "status"] == "disabled")
        return
    seen[node] = 1
    if (value[node, "compatible"] != "")
        print value[node, "compatible"]
    for (i = split(properties[node], names, " "); i > 0; i--)
        need_referred(node, names[i])
    parent = node
    sub(/\/[^\/]*$/, "", parent)
    need(parent)
}

# A reference is a node's handle, then as many cells as that node's #KIND-cells says.
function need_referred(node, name,    kind, cells, count, i, supplier) {
    kind = name ~ /gpios?$/ ? "gpio" : name in kinds ? kinds[name] : ""
    if (kind == "" && name !~ /-supply$|^pinctrl-[0-9]|^(interrupt-parent|msi-parent|ddc|firmware)$/)
        return
    count = split(value[node, name], cells, " ")
    for (i = 1; i <= count; i += 1 + substr(value[supplier, "#" kind "-cells"], 3)) {
        supplier = with_handle[cells[i]]
        need(supplier)
    }
}

BEGIN {
    kinds["clocks"] = "clock"
    kinds["resets"] = "reset"
    kinds["mboxes"] = "mbox"
    kinds["dmas"] = "dma"
    kinds["power-domains"] = "power-domain"
}

{
    gsub(/\\0|", "/, " ", $3)
    gsub(/[<>"]/, "", $3)
    value[$1, $2] = $3
    properties[$1] = properties[$1] " " $2
    if ($2 == "phandle")
        with_handle[$3] = $1
}

END {
    # A Pi has a second SD controller, for its radio.
    for (node in properties)
        if (index(" " value[node, "compatible"] " ", " " device " ") &&
            value[node, "status"] != "disabled" && properties[node] !~ /non-removable/) {
            found = 1
            need(node)
        }
    exit !found
}
