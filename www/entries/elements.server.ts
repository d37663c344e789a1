// Any entry for elements, where it is known that there is no DOM. Sites that render on a server
// import them there too.

export {};
