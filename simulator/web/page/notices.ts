// The one line of news at the top of the page.

import { element, onClick } from "./dom.ts";

/** How long a remark that needs no answer stays up. */
const BRIEF_MS = 8000;

let timer = 0;

function show(problem: string, news: string): void {
  clearTimeout(timer);
  element("problem").textContent = problem;
  element("news").textContent = news;
  element("notice").dataset.kind = problem ? "problem" : news ? "news" : "none";
}

export const warn = (problem: string) => show(problem, "");
export const tell = (news: string) => show("", news);
export const clearNotice = () => show("", "");

export function remark(news: string): void {
  tell(news);
  timer = window.setTimeout(clearNotice, BRIEF_MS);
}

onClick("dismiss", clearNotice);
