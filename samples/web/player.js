// Runs the sample that the address names. ../common/browser.c is the other half.
//
//     sample.html?sample=panorama&picture=lake.jpg&fov=50&no-dials
//
// Each `picture` becomes a file argument, and any other parameter an option. New pictures, or a context that was lost
// and restored, start the sample afresh.

import {listenToKeys, listenToPointers} from "./input.js";
import {listenToOrientation} from "./orientation.js";
import {copyPixels, decodePictures, fetchPicture} from "./pictures.js";

const SAMPLES = ["triangle", "clip", "transition", "panorama"];
const FINISHED = -1;

const parameters = new URLSearchParams(location.search);
const name = parameters.get("sample"), takesPictures = name != "triangle";
const [message, note, picker, motion] = ["message", "note", "picker", "motion"].map(id => document.getElementById(id));
let stop = () => {}, turn = Promise.resolve();

// The body's state is loading, running, finished, lost or failed.
function setState(state) { document.body.dataset.state = state; }

function print(line) { message.textContent += line + "\n"; }

function fail(cause) {
    if (cause?.name != "ExitStatus") print(cause?.message ?? cause); // On an exit, the sample has said why.
    setState("failed");
}

function readOptions() {
    return [...parameters].filter(([key]) => key != "sample" && key != "picture")
        .map(([key, value]) => value ? `--${key}=${value}` : `--${key}`);
}

function loadScript(src) {
    return new Promise((onload, reject) => document.head.append(Object.assign(document.createElement("script"), {
        src, onload, onerror: () => reject(new Error(`${src} did not load`)),
    })));
}

// Draws when the sample's sleep is over, or when anything has happened.
function play(module, handle, canvas, {takesMouse, followsOrientation}, restart) {
    const ending = new AbortController(), {signal} = ending, resizes = new ResizeObserver(wake);
    let request = 0, timer = 0;

    function call(entry, ...values) {
        if (signal.aborted) return;
        try {
            return module[entry](handle, ...values);
        } catch (cause) {
            ending.abort();
            if (!canvas.getContext("webgl2").isContextLost()) fail(cause);
        }
    }

    function wake() { if (!signal.aborted) request ||= requestAnimationFrame(draw); }

    function draw(now) {
        request = 0;
        clearTimeout(timer);
        const seconds = call("_page_frame", now);
        if (signal.aborted) return;
        setState(seconds == FINISHED ? "finished" : "running");
        if (seconds == FINISHED) stop();
        else if (seconds == 0) wake();
        else if (seconds < Infinity) timer = setTimeout(wake, 1000 * seconds);
    }

    const sender = entry => (...values) => { call(entry, ...values); wake(); };

    function watchPixelRatio() {
        matchMedia(`(resolution: ${devicePixelRatio}dppx)`)
            .addEventListener("change", () => { wake(); watchPixelRatio(); }, {signal, once: true});
    }

    stop = () => {
        call("_page_stop");
        ending.abort();
    };
    signal.addEventListener("abort", () => resizes.disconnect());
    canvas.addEventListener("webglcontextlost", () => {
        if (!canvas.isConnected) return;
        ending.abort();
        message.textContent = "The browser has taken the GPU away. The sample starts again when it is given back.";
        setState("lost");
    });
    canvas.addEventListener("webglcontextrestored", () => canvas.isConnected && restart());
    resizes.observe(canvas);
    watchPixelRatio();
    listenToKeys(canvas, sender("_page_key"), signal);
    if (takesMouse) listenToPointers(canvas, sender("_page_mouse"), signal);
    if (followsOrientation) listenToOrientation(sender("_page_orient"), {button: motion, note}, signal);
    wake();
}

async function run(files) {
    stop();
    message.textContent = "";
    setState("loading");
    const pictures = await decodePictures(files);
    const old = document.querySelector("canvas"), canvas = old.cloneNode();
    old.replaceWith(canvas);

    const module = {
        arguments: [...readOptions(), "--", ...pictures.keys()],
        print,
        printErr: print,
        pictures,
        copyPicture: (picture, bytes) => copyPixels(pictures.get(picture), bytes),
        setSize: (width, height) => Object.assign(canvas.style, {width: `${width}px`, height: `${height}px`}),
        onStart: (handle, takesMouse, followsOrientation) => {
            module.started = true;
            play(module, handle, canvas, {takesMouse, followsOrientation}, () => start(files));
        },
    };
    await createSample(module);
    if (!module.started) setState("failed");
}

function start(files) { turn = turn.then(() => run(files)).catch(fail); }

function offerPictures() {
    const byName = files => [...files].sort((a, b) => a.name.localeCompare(b.name, undefined, {numeric: true}));
    picker.hidden = false;
    picker.addEventListener("change", ({target}) => {
        if (target.files.length) start(byName(target.files));
        target.value = "";
    });
    addEventListener("dragover", event => event.preventDefault());
    addEventListener("drop", event => {
        event.preventDefault();
        if (event.dataTransfer.files.length) start(byName(event.dataTransfer.files));
    });
}

try {
    if (!SAMPLES.includes(name)) throw new Error(`There is no sample "${name}". Choose among ${SAMPLES.join(", ")}.`);
    if (!window.WebAssembly) throw new Error("This browser has no WebAssembly.");
    document.title = `Frisket: ${name}`;
    await loadScript(`frisket-${name}.js`);
    if (takesPictures) offerPictures();
    start(await Promise.all(parameters.getAll("picture").map(fetchPicture)));
} catch (cause) {
    fail(cause);
}
