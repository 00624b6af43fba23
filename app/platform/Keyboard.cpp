#include "platform/Keyboard.h"

#include <QStringList>

namespace sf {

QString keyPositionOf(quint32 nativeScanCode)
{
    return keyPositionOfXkb(nativeScanCode);
}

QString keyPositionOfXkb(quint32 code)
{
    constexpr quint32 kEscape = 9;
    // In the order of the kernel's input-event-codes.h. A dash is a code that has no name.
    static const QStringList names =
        QString(
            "Escape Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0 Minus "
            "Equal Backspace Tab KeyQ KeyW KeyE KeyR KeyT KeyY KeyU KeyI KeyO KeyP BracketLeft "
            "BracketRight Enter ControlLeft KeyA KeyS KeyD KeyF KeyG KeyH KeyJ KeyK KeyL "
            "Semicolon Quote Backquote ShiftLeft Backslash KeyZ KeyX KeyC KeyV KeyB KeyN KeyM "
            "Comma Period Slash ShiftRight NumpadMultiply AltLeft Space CapsLock F1 F2 F3 F4 F5 "
            "F6 F7 F8 F9 F10 NumLock ScrollLock Numpad7 Numpad8 Numpad9 NumpadSubtract Numpad4 "
            "Numpad5 Numpad6 NumpadAdd Numpad1 Numpad2 Numpad3 Numpad0 NumpadDecimal - - "
            "IntlBackslash F11 F12 IntlRo - - Convert KanaMode NonConvert - NumpadEnter "
            "ControlRight NumpadDivide PrintScreen AltRight - Home ArrowUp PageUp ArrowLeft "
            "ArrowRight End ArrowDown PageDown Insert Delete - - - - - NumpadEqual - Pause - "
            "NumpadComma Lang1 Lang2 IntlYen MetaLeft MetaRight ContextMenu")
            .split(' ');
    const QString name = names.value(qsizetype{code} - kEscape, "-");
    return name == "-" ? QString("Xkb%1").arg(code) : name;
}

} // namespace sf
