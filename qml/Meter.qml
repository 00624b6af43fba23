import QtQuick

// A bar that shows x of y, with those figures and an icon on it.
Rectangle {
    id: root

    required property point amount
    property alias ink: fill.color
    property alias icon: glyph.name

    height: Ink.px(18)
    radius: Ink.px(5)
    color: Ink.track

    Rectangle {
        id: fill
        width: Math.round(root.width * Math.min(1, root.amount.x / Math.max(1, root.amount.y)))
        height: root.height
        radius: root.radius
    }

    Glyph {
        id: glyph
        x: Ink.px(4)
        anchors.verticalCenter: parent.verticalCenter
        size: 14
    }

    HudText {
        anchors.centerIn: parent
        text: root.amount.x + " / " + root.amount.y
        size: 12
        font.bold: true
    }
}
