window.drawings = [];
document.addEventListener("companion:drawn", ({ detail }) => window.drawings.push(...(detail.regions ?? ["a sheet"])));
