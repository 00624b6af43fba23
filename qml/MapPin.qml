import QtQuick

// A place on the map: a dot at its position, and its name above or, if that is taken, below.
Item {
    id: root

    required property Menu menu
    required property int index
    readonly property menuRow row: menu.rows[Math.min(index, menu.rows.length - 1)]
    readonly property bool selected: index === menu.current

    z: selected ? 1 : 0

    Rectangle {
        x: -4
        y: -4
        width: 8
        height: 8
        radius: 4
        color: root.selected ? Ink.gold : Ink.paper
        border.color: Ink.night
    }

    Caption {
        id: name
        x: -width / 2
        y: root.row.labelBelow ? 8 : -height - 8
        widest: Ink.px(160)
        color: root.selected ? Ink.gold : Ink.plate
        ink: root.selected ? Ink.night : Ink.paper
        text: root.row.label
        textSize: 12
    }

    Pointable {
        x: name.x
        y: Math.min(name.y, -6)
        width: name.width
        height: name.height + 14
        onPointedAt: root.menu.select(root.index)
        onClicked: {
            root.menu.select(root.index);
            root.menu.choose();
        }
    }
}
