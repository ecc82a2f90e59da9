// Features that the oldest browsers lack, and what happens there. Each id covers those below it.

export const OPTIONAL = {
  "api.Navigator.canShare": "Only an app on the iOS home screen shares files.",
  "api.Navigator.share": "The same.",
  "api.Navigator.vibrate": "A tap is not felt.",
  "api.Navigator.wakeLock": "The button that keeps the screen on is hidden.",
  "api.WakeLock": "The same.",
  "api.WakeLockSentinel": "The same.",

  "api.CSSStyleSheet.replaceSync": "htmx's indicator styles, which are switched off.",
  "api.Document.adoptedStyleSheets": "The same.",
  "api.Document.parseHTMLUnsafe_static": "htmx parses with DOMParser, as common/browser.js makes it do everywhere.",
  "api.Document.startViewTransition": "htmx's transitions, which are not used.",
  "api.ViewTransition": "The same.",
  "api.Window.navigation": "htmx's history, which is switched off.",

  "css.at-rules.container": "Very large text is not fitted to the dock; the number grid has @media rules too.",
  "css.properties.container-type": "The same.",
  "css.at-rules.page": "A print has the browser's own margins.",
  "css.properties.align-content.end": "iOS 15.5 has it for grids. In a flex box, write flex-end.",
  "css.properties.align-content.start": "iOS 15.5 has it for grids. In a flex box, write flex-start.",
  "css.properties.place-content.start": "The same.",
  "css.properties.cursor": "A phone has no pointer.",
  "css.properties.overscroll-behavior": "The page behind a sheet can scroll.",
  "css.properties.overscroll-behavior-y": "Pulling down can reload the page, which loses no tap.",
  "css.properties.zoom": "The preview of a print is full size, and scrolls.",
};
