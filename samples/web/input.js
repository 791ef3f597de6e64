// Turns pointer, wheel and key events into those of sample.h.

const MOVE = 0, PRESS = 1, RELEASE = 2, WHEEL = 3, LEAVE = 4, PINCH = 5; // sample_mouse_action
const BUTTON_COUNT = 3; // The bits of PointerEvent.buttons are in the order of sample_button.
const WHEEL_UNITS_IN_A_NOTCH = [100, 3, 1]; // By WheelEvent.deltaMode: pixels, lines, pages.
const NAMED_KEYS = {ArrowRight: 262, ArrowLeft: 263, ArrowDown: 264, ArrowUp: 265, "+": 61}; // GLFW's codes.

// `send` takes an action, x, y, a button, an amount, and whether Shift is held.
export function listenToPointers(canvas, send, signal) {
    const fingers = new Map();
    let held = 0, spread = 0;

    function point(place, buttons, shift) {
        send(MOVE, place.offsetX, place.offsetY, 0, 0, shift);
        hold(buttons, shift);
    }

    function hold(buttons, shift) {
        for (let button = 0; button < BUTTON_COUNT; button++)
            if ((held ^ buttons) >> button & 1) send(buttons >> button & 1 ? PRESS : RELEASE, 0, 0, button, 0, shift);
        held = buttons;
    }

    // One finger is the left button. A second releases it, and the one that is left presses it again where it is.
    function onFinger(event) {
        if (event.type == "pointerup" || event.type == "pointercancel") fingers.delete(event.pointerId);
        else fingers.set(event.pointerId, {offsetX: event.offsetX, offsetY: event.offsetY});
        const [first, second] = fingers.values();
        if (first && !second) return point(first, 1, false);
        hold(0, false);
        if (!first) return send(LEAVE, 0, 0, 0, 0, false);
        const distance = Math.hypot(first.offsetX - second.offsetX, first.offsetY - second.offsetY);
        if (event.type == "pointermove" && spread > 0 && distance > 0) send(PINCH, 0, 0, 0, distance / spread, false);
        spread = distance;
    }

    function onPointer(event) {
        if (event.pointerType == "touch") return onFinger(event);
        if (event.type == "pointerdown") canvas.setPointerCapture(event.pointerId);
        if (event.type == "pointercancel") hold(0, event.shiftKey);
        else point(event, event.buttons, event.shiftKey);
    }

    function onWheel(event) {
        event.preventDefault();
        const notches = -event.deltaY / WHEEL_UNITS_IN_A_NOTCH[event.deltaMode];
        // A pinch on a touchpad arrives as the wheel with Control held.
        if (event.ctrlKey) send(PINCH, 0, 0, 0, Math.exp(notches), event.shiftKey);
        else send(WHEEL, 0, 0, 0, notches, event.shiftKey);
    }

    for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"])
        canvas.addEventListener(type, onPointer, {signal});
    canvas.addEventListener("pointerleave", event => event.pointerType == "touch" || send(LEAVE, 0, 0, 0, 0, false), {signal});
    canvas.addEventListener("wheel", onWheel, {signal, passive: false});
    canvas.classList.add("takes-input");
}

export function listenToKeys(canvas, send, signal) {
    canvas.addEventListener("keydown", event => {
        const key = NAMED_KEYS[event.key] ?? (event.key.length == 1 ? event.key.toUpperCase().charCodeAt(0) : 0);
        if (!key || event.ctrlKey || event.metaKey || event.altKey) return;
        event.preventDefault();
        send(key);
    }, {signal});
}
