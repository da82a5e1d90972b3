export interface Order {
  quantity: number;
  express: boolean;
}

export interface Store {
  open(): void;
  close(): void;
  read(): string;
  write(text: string): void;
}
