export const FILE = "02-context/billing-tools.ts";
const ZOD = 'import { z } from "zod";';
const LISTING = "return await db.listInvoices(";

export const atImport = (code, file = FILE) => ({ [file]: [[ZOD, `${ZOD}\n${code}`]] });
export const inListInvoices = (code) => ({ [FILE]: [[LISTING, `${code}\n${LISTING}`]] });
