// Follows how a phone is held. `send` takes whether alpha counts from north; alpha, beta, gamma; and the screen's angle.

export function listenToOrientation(send, {button, note}, signal) {
    let latest = null;

    function report() {
        if (latest) send(latest.absolute, latest.alpha, latest.beta, latest.gamma, screen.orientation?.angle ?? window.orientation ?? 0);
    }

    // A machine with no sensor sends one event of nulls. Where both kinds arrive, only the absolute ones count.
    function onOrientation({absolute = false, alpha, beta, gamma}) {
        if (![alpha, beta, gamma].every(Number.isFinite) || (latest?.absolute && !absolute)) return;
        latest = {absolute, alpha, beta, gamma};
        button.hidden = note.hidden = true;
        report();
    }

    function explain(text) {
        note.textContent = text;
        note.hidden = false;
    }

    // Safari sends nothing until the user, during a tap, has been asked.
    async function askPermission() {
        button.hidden = true;
        const answer = await DeviceOrientationEvent.requestPermission(true).catch(() => "denied");
        if (answer != "granted") explain("The motion sensors were refused. Drag to look round.");
    }

    addEventListener("deviceorientationabsolute", onOrientation, {signal});
    addEventListener("deviceorientation", onOrientation, {signal});
    if (screen.orientation) screen.orientation.addEventListener("change", report, {signal});
    else addEventListener("orientationchange", report, {signal});

    if (navigator.maxTouchPoints == 0) return;
    if (!isSecureContext) explain("A phone gives its orientation only to pages from HTTPS or localhost.");
    button.hidden = !isSecureContext || !window.DeviceOrientationEvent?.requestPermission;
    button.addEventListener("click", askPermission, {signal});
}
