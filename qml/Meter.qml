import QtQuick

// A bar that shows x of y, with those figures on it.
Rectangle {
    id: root

    required property point amount
    property alias ink: fill.color

    height: 15
    color: Ink.track

    Rectangle {
        id: fill
        width: Math.round(root.width * Math.min(1, root.amount.x / Math.max(1, root.amount.y)))
        height: root.height
    }

    HudText {
        anchors.centerIn: parent
        text: root.amount.x + " / " + root.amount.y
        font.pixelSize: 11
    }
}
