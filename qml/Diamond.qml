import QtQuick

// The mark of a goal, centred on its position.
Item {
    id: root

    property real size: 9
    property alias color: mark.color

    Rectangle {
        id: mark
        x: -width / 2
        y: -height / 2
        width: root.size
        height: root.size
        rotation: 45
        antialiasing: true
        color: Ink.gold
        border.color: Ink.night
    }
}
