import QtQuick

// All text in the viewport. It is never read as HTML, since names come from users.
Text {
    color: Ink.paper
    font.pixelSize: 13
    font.features: { "tnum": 1 }
    renderType: Text.NativeRendering
    textFormat: Text.PlainText
}
