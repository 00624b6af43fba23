import QtQuick

// A key, or a gamepad's button.
Rectangle {
    property alias text: label.text
    property alias size: label.size

    width: Math.max(height, 2 * Math.ceil(label.width / 2) + Ink.px(14))
    height: 2 * Math.ceil(label.height / 2) + 2 * Ink.px(3)
    visible: text !== ""
    radius: Ink.px(6)
    color: Ink.gold
    border.color: "#c99a45"

    HudText {
        id: label
        anchors.centerIn: parent
        color: Ink.night
        font.bold: true
    }
}
