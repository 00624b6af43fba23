import QtQuick

// Text on a plate that fits it.
Plate {
    id: root

    property alias text: label.text
    property alias ink: label.color
    property int textSize: 13
    property real widest: 1000

    width: 2 * Math.ceil(label.contentWidth / 2) + 18
    height: label.height + 8

    HudText {
        id: label
        anchors.centerIn: parent
        width: 2 * Math.floor(root.widest / 2) - 18
        font.pixelSize: root.textSize
        horizontalAlignment: Text.AlignHCenter
        wrapMode: Text.Wrap
    }
}
