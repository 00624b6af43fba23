import QtQuick

// Text on a plate that fits it.
Plate {
    id: root

    property alias text: label.text
    property alias ink: label.color
    property alias textSize: label.size
    property real widest: 1000
    property int padding: 2 * Ink.px(10)

    width: 2 * Math.ceil(label.contentWidth / 2) + padding
    height: label.height + 2 * Ink.px(4)

    HudText {
        id: label
        anchors.centerIn: parent
        width: 2 * Math.floor(root.widest / 2) - root.padding
        size: 13
        horizontalAlignment: Text.AlignHCenter
        wrapMode: Text.Wrap
    }
}
