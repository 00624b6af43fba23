import QtQuick

// The face of a skill, or of a control of the touch screen. app/input/TouchSource.cpp works it.
Rectangle {
    id: root

    required property hudButton button
    property bool taught
    property bool labelled: true
    readonly property color ink: button.held ? Ink.night : button.ready ? Ink.paper : "#a39585"
    // The label must stay within the circle, whatever the size of text.
    property real unit: Math.min(1.15, Ink.zoom, width / 58) / Ink.zoom

    objectName: "button:" + button.icon
    height: width
    radius: width / 2
    color: button.held ? Ink.gold : "#a82a201c"
    border { color: taught ? Ink.gold : "#90fbf2df"; width: taught ? 5 : 2 }

    Glyph {
        id: glyph
        anchors.horizontalCenter: parent.horizontalCenter
        y: Math.round((root.height - height - (root.labelled ? label.height + 2 : 0)) / 2)
        size: root.width * (root.labelled ? 0.42 : 0.55) / Ink.zoom
        name: root.button.icon
        ink: root.ink
    }

    HudText {
        id: label
        anchors { horizontalCenter: parent.horizontalCenter; top: glyph.bottom }
        visible: root.labelled
        text: root.button.label
        size: (root.width > 74 ? 14 : 10) * root.unit
        color: root.ink
        font.bold: true
    }

    Caption {
        anchors { right: parent.right; rightMargin: -4; top: parent.top; topMargin: -8 }
        visible: text !== ""
        text: root.button.badge
        textSize: 11 * root.unit
        padding: 10
        color: Ink.paper
        ink: Ink.night
    }
}
