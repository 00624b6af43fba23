import QtQuick

// All text in the viewport. It is never read as HTML, since names come from users.
Text {
    property real size: 14

    color: Ink.paper
    font.pixelSize: Ink.px(size)
    font.features: { "tnum": 1 }
    renderType: Text.NativeRendering
    textFormat: Text.PlainText
}
