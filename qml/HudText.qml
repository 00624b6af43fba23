import QtQuick

// All text in the viewport. It is never read as HTML, since names come from users.
Text {
    color: "#f6f1e7"
    font.pixelSize: 13
    font.features: { "tnum": 1 }
    renderType: Text.NativeRendering
    textFormat: Text.PlainText
}
