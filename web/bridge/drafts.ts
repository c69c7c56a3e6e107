// Drafts in IndexedDB. The names of the database and its keys are part of the draft format: see docs/links.md.

import { createStore, delMany, get, promisifyRequest } from "idb-keyval";

interface Summary {
  id: string;
  saved: number;
}

const store = createStore("wavepass", "drafts");
const summaries = IDBKeyRange.bound("v1:summary:", "v1:summary;");
const summaryKey = (id: string): string => `v1:summary:${id}`;
const textKey = (id: string): string => `v1:text:${id}`;

/** The newest first. */
export async function listDrafts(): Promise<Summary[]> {
  const all = await store("readonly", (drafts) => promisifyRequest(drafts.getAll(summaries) as IDBRequest<Summary[]>));
  return all.sort((a, b) => b.saved - a.saved);
}

export async function loadDraft(id: string): Promise<string | undefined> {
  return get(textKey(id), store);
}

export async function saveDraft(summary: Summary, text: string): Promise<void> {
  await store("readwrite", (drafts) => {
    drafts.put(text, textKey(summary.id));
    drafts.put(summary, summaryKey(summary.id));
    // Otherwise the write would wait for a turn that a closing page never gets.
    drafts.transaction.commit();
    return promisifyRequest(drafts.transaction);
  });
}

export async function deleteDrafts(ids: string[]): Promise<void> {
  await delMany([...ids.map(summaryKey), ...ids.map(textKey)], store);
}

export function localTime(milliseconds: number): string {
  return new Date(milliseconds).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
